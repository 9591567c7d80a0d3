import { performance } from "node:perf_hooks";
import type { StampedRows } from "../../columns/batch.ts";
import type { Field } from "../../columns/field.ts";
import type { Rows } from "../../columns/rows.ts";

/** Rows in a snapshot. `fields` describe the first columns; any others are their holder's own. */
export interface SavedRows extends Rows {
  readonly fields: readonly Field[];
  readonly time: Float64Array;
  readonly order: Float64Array;
  readonly diff?: Float64Array;
}

/** It shares the columns, which never change. */
export function saveRows(fields: readonly Field[], rows: StampedRows): SavedRows {
  const { length, time, order, diff } = rows;
  return {
    fields,
    ...trimmed(rows),
    time: time.subarray(0, length),
    order: order.slice(0, length),
    diff: diff?.subarray(0, length),
  };
}

export function restoreRows({ length, columns, time, order, diff }: SavedRows): StampedRows {
  return { length, columns, time, order, diff, arrivedMs: new Float64Array(length).fill(performance.now()) };
}

/** Without the room that columns may have after their last row. */
export function trimmed({ length, columns }: Rows): Rows {
  return {
    length,
    columns: columns.map((column) => {
      if (column.length === length) return column;
      return column instanceof Float64Array ? column.subarray(0, length) : column.slice(0, length);
    }),
  };
}
