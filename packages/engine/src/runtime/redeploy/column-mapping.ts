import { isDeepStrictEqual } from "node:util";
import type { StateEffect } from "@millrace/shared";
import { Misfit } from "../../columns/conform.ts";
import { typeName, type Field } from "../../columns/field.ts";
import { isPacked, newColumn, pack, type Column } from "../../columns/rows.ts";
import { columnReader, type SavedColumn, type SavedRows } from "../../columns/saved-rows.ts";
import { valueToJson } from "../../formats/index.ts";
import { formerOf } from "../../plan/former-names.ts";
import { convertValue } from "./convert-value.ts";

export interface ColumnChange {
  readonly column: string;
  readonly effect: StateEffect;
  readonly detail: string;
}

/** Takes rows from one version's columns to the next one's, and notes what that did to them. */
export class ColumnMapping {
  /** For each new column the old one that it stems from, or null. */
  readonly origins: readonly (Field | null)[];
  private readonly misfits = new Map<Field, string>();
  private rowCount = 0;

  constructor(
    private readonly before: readonly Field[],
    private readonly after: readonly Field[],
  ) {
    this.origins = after.map((field) => formerOf(field, before, after));
  }

  /** A column that needs no change is shared, so plain columns stay plain. `label` names a row in a refusal. */
  convert<Kept extends SavedColumn>(
    { length, columns }: SavedRows & { columns: readonly Kept[] },
    label: (row: number) => string = () => "",
  ): { length: number; columns: (Kept | Column)[] } {
    this.rowCount += length;
    const converted = this.after.map((field, at) => {
      const old = this.origins[at];
      const stored = old && columns[this.before.indexOf(old)];
      if (old && stored && !needsConversion(old, field)) return stored;
      const read = old && stored && columnReader(old.type, stored);
      const column = newColumn(field.type, length);
      for (let row = 0; row < length && !this.misfits.has(field); row++) {
        const value = old && read ? convertValue(old.type, field.type, read(row)) : field.type.defaultValue;
        if (value instanceof Misfit) this.misfits.set(field, `${value.cause}${label(row)}`);
        else column[row] = isPacked(field.type) ? pack(field.type, value) : value;
      }
      return column;
    });
    return { length, columns: converted };
  }

  /** As far as the rows that were converted show. `holders` says what they are, such as `3 rows`. */
  changes(holders: string): ColumnChange[] {
    const gone = this.before.filter((old) => !this.origins.includes(old));
    const hasRows = this.rowCount > 0;
    return [
      ...this.after.flatMap((field, at) => {
        const old = this.origins[at];
        const changes = old ? this.changesOf(old, field) : [this.addition(field, holders)];
        return changes.map(([effect, detail]) => ({ column: field.name, effect, detail }));
      }),
      ...gone.map(({ name }): ColumnChange => ({
        column: name,
        effect: hasRows ? "dropped" : "removed",
        detail: hasRows ? `its values in ${holders}` : "",
      })),
    ];
  }

  private addition({ type }: Field, holders: string): [StateEffect, string] {
    if (this.rowCount === 0) return ["added", typeName(type)];
    if (type.defaultValue === undefined)
      return ["refused", `it has no value in ${holders}. Give it a default, make it nullable, or declare a rename`];
    return ["added", `${typeName(type)}, which is ${valueToJson(type, type.defaultValue)} in ${holders}`];
  }

  private changesOf(old: Field, field: Field): [StateEffect, string][] {
    const changes: [StateEffect, string][] = [];
    const types = `from ${typeName(old.type)} to ${typeName(field.type)}`;
    const misfit = this.misfits.get(field);
    if (old.name !== field.name) changes.push(["renamed", `from ${old.name}`]);
    if (misfit !== undefined) changes.push(["refused", `it can't go ${types}: ${misfit}`]);
    else if (needsConversion(old, field)) changes.push(["converted", types]);
    else if (!isDeepStrictEqual(old.type.defaultValue, field.type.defaultValue))
      changes.push(["changed", "its default, which stored values don't follow"]);
    return changes;
  }
}

function needsConversion(old: Field, field: Field): boolean {
  return typeName(old.type) !== typeName(field.type);
}
