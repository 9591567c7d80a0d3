import type { Field } from "../../columns/field.ts";
import { recordAt, type Rows } from "../../columns/rows.ts";
import type { KeyParts } from "../../state/keys.ts";
import { NO_ROW } from "../../state/row-store.ts";
import type { Table } from "../../state/table.ts";
import type { AdmissionGate } from "../committer.ts";
import { Admission } from "../program/program.ts";

/** The expiry gate of a batch that runs again. Its end is known, so all that is left is to skip rows no longer due. */
export class ReplayedExpiries implements AdmissionGate {
  readonly index = { earliestNew: Infinity };

  constructor(
    private readonly table: Table,
    private readonly fields: readonly Field[],
    private readonly planned: Rows,
  ) {}

  admit(at: number): number {
    const { table } = this;
    const { keyFields, expires } = table.plan;
    const event = recordAt(this.fields, this.planned, at);
    const row = table.find(keyFields.map(({ name }) => event[name]) as KeyParts);
    const timeName = expires?.name ?? "";
    const isDue = row !== NO_ROW && table.valuesOf(row)?.[timeName] === event[timeName];
    return isDue ? Admission.run : Admission.skip;
  }

  noteDeleted(): void {}
}
