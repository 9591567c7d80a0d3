import type { Field } from "../columns/field.ts";
import type { TablePlan } from "../plan/plan.ts";
import { cellCount, isBoxed, readCells, writeCells, type Boxes } from "./cells.ts";

/** The first cell of a version. A reserved row is ABSENT and holds the defaults, so that it reads as a missing one. */
export const ABSENT = 0;
export const PRESENT = 1;
/** In a table only: the row is on the free list. */
export const FREE = -1;

export type RowValues = Readonly<Record<string, unknown>>;

/**
 * Where a row's cells lie. Its *version* is the part that transactions change.
 *
 *   | hash? | key fields | newest in history? | presence | columns |
 *                                             └──── version ───────┘
 *
 * A key of one int needs no hash cell.
 */
export class RowLayout {
  readonly hasIntKey: boolean;
  readonly keyOffsets: readonly number[];
  readonly historyAt: number;
  readonly versionAt: number;
  /** From the start of the version. */
  readonly columnOffsets: readonly number[];
  readonly versionWidth: number;
  readonly stride: number;
  /** The cells that can refer to the heap: in a version, and in a whole row. */
  readonly boxedInVersion: readonly number[];
  readonly boxedInRow: readonly number[];
  readonly absentVersion: Float64Array;

  constructor(readonly plan: TablePlan) {
    const { keyFields, fields } = plan;
    this.hasIntKey = keyFields.length === 1 && keyFields[0].type.kind === "int";
    [this.keyOffsets, this.historyAt] = place(keyFields, this.hasIntKey ? 0 : 1);
    this.versionAt = this.historyAt + (plan.windowMs === null ? 0 : 1);
    [this.columnOffsets, this.versionWidth] = place(fields, 1);
    this.stride = this.versionAt + this.versionWidth;
    this.boxedInVersion = this.columnOffsets.filter((_, at) => isBoxed(fields[at].type));
    this.boxedInRow = [
      ...this.keyOffsets.filter((_, at) => isBoxed(keyFields[at].type)),
      ...this.boxedInVersion.map((offset) => this.versionAt + offset),
    ];
    this.absentVersion = new Float64Array(this.versionWidth);
    fields.forEach(({ type }, at) => {
      if (type.defaultValue === undefined) return;
      writeCells(type, this.absentVersion, this.columnOffsets[at], type.defaultValue, () => NaN);
    });
  }

  readKey(cells: Float64Array, rowAt: number, boxes: Boxes): unknown[] {
    return this.plan.keyFields.map(({ type }, at) => readCells(type, cells, rowAt + this.keyOffsets[at], boxes));
  }

  /** Null if the row is absent. */
  readVersion(cells: Float64Array, versionAt: number, boxes: Boxes): RowValues | null {
    if (cells[versionAt] !== PRESENT) return null;
    const { fields } = this.plan;
    const row: Record<string, unknown> = {};
    for (let at = 0; at < fields.length; at++) {
      row[fields[at].name] = readCells(fields[at].type, cells, versionAt + this.columnOffsets[at], boxes);
    }
    return row;
  }

  writeVersion(cells: Float64Array, versionAt: number, row: RowValues | null, box: (value: unknown) => number): void {
    if (row === null) return cells.set(this.absentVersion, versionAt);
    cells[versionAt] = PRESENT;
    this.plan.fields.forEach(({ name, type }, at) => {
      writeCells(type, cells, versionAt + this.columnOffsets[at], row[name], box);
    });
  }
}

function place(fields: readonly Field[], start: number): [offsets: number[], end: number] {
  let end = start;
  const offsets = fields.map(({ type }) => (end += cellCount(type)) - cellCount(type));
  return [offsets, end];
}
