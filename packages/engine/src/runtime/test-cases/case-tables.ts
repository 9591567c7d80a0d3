import type { CaseResults, TestCase } from "@millrace/shared";
import { isDeepStrictEqual } from "node:util";
import type { TablePlan } from "../../plan/plan.ts";
import type { KeyParts } from "../../state/keys.ts";
import { NO_ROW } from "../../state/row-store.ts";
import { Table } from "../../state/table.ts";
import type { RowImage } from "../../transactions/retention/before-images.ts";
import { fromPlainRecord, toPlainRecord } from "./plain-values.ts";

type StartingRow = TestCase["state"][number];
type KeyedRow = CaseResults["changes"][number];

export function rowName({ table, key }: Pick<KeyedRow, "table" | "key">): string {
  return `${table} ${JSON.stringify(key)}`;
}

export function toKeyedRow(plan: TablePlan, { key, row }: Pick<RowImage, "key" | "row">): KeyedRow {
  const parts = Object.fromEntries(plan.keyFields.map(({ name }, at) => [name, key[at]]));
  return { table: plan.name, key: toPlainRecord(plan.keyFields, parts), row: row && toPlainRecord(plan.fields, row) };
}

/** A table filled from a test case. It remembers how each row that is used began. */
export class CaseTable {
  readonly table: Table;
  private readonly given = new Set<string>();
  private readonly used = new Map<string, Pick<RowImage, "key" | "row">>();

  constructor(
    private readonly plan: TablePlan,
    state: readonly StartingRow[],
  ) {
    this.table = new Table(plan);
    const own = state.filter(({ table }) => table === plan.name || table === plan.renamedFrom);
    const due = new Float64Array(own.length).fill(NaN);
    for (const start of own) {
      const row = this.load(start);
      const expires = plan.expires && (this.table.valuesOf(row)?.[plan.expires.name] as number | null | undefined);
      due[row] = (start.expiresAt === undefined ? expires : start.expiresAt) ?? NaN;
    }
    if (plan.expires) this.table.restoredDue = due;
  }

  /** Notes the rows that a transaction used, as they were before it. */
  noteUse(images: readonly RowImage[]): void {
    for (const image of images) {
      const name = this.nameOf(image.key);
      if (!this.used.has(name)) this.used.set(name, image);
    }
  }

  unknownRows(): string[] {
    return [...this.used.keys()].filter((name) => !this.given.has(name));
  }

  changes(): KeyedRow[] {
    return [...this.used.values()].flatMap(({ key, row: before }) => {
      const found = this.table.find(key);
      const row = found === NO_ROW ? null : this.table.valuesOf(found);
      return isDeepStrictEqual(before, row) ? [] : [toKeyedRow(this.plan, { key, row })];
    });
  }

  private load(start: StartingRow): number {
    const { plan, table } = this;
    const subject = `The row ${rowName(start)}`;
    const read = (plain: StartingRow["row"]): RowImage["row"] => plain && fromPlainRecord(plan.fields, plain, subject);
    const parts = fromPlainRecord(plan.keyFields, start.key, subject);
    const key = plan.keyFields.map(({ name }) => parts[name]);
    this.given.add(this.nameOf(key));
    const row = table.reserve(key);
    for (const version of start.past ?? []) {
      table.load(row, read(version.row));
      table.history?.append(row, version.ts, table.cells, table.versionAt(row));
    }
    table.load(row, read(start.row));
    return row;
  }

  private nameOf(key: KeyParts): string {
    return rowName(toKeyedRow(this.plan, { key, row: null }));
  }
}
