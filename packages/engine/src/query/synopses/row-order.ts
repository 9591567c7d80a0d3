import type { PlanColumn, SortKey } from "@millrace/shared/cql";
import type { Column } from "../../columns/rows.ts";
import { GeneratedCode, numberedNames } from "../../user-code/generated-code.ts";
import { isPackedType, ORDERS } from "./values.ts";

export type Comparator = (a: number, b: number) => number;

/** Gives a comparator for the rows of these columns. */
export type RowOrder = (columns: readonly Column[]) => Comparator;

const INSERTION_SORT_ROWS = 12;

/** All columns, ascending from the first with NULLs last. */
export function byValue(columns: readonly PlanColumn[]): SortKey[] {
  return columns.map((_, column) => ({ column, descending: false, nullsFirst: false }));
}

export function compileRowOrder(columns: readonly PlanColumn[], keys: readonly SortKey[]): RowOrder {
  const code = new GeneratedCode();
  const steps = keys.map(({ column, descending, nullsFirst }) => {
    const { type } = columns[column];
    const isNull = (value: string): string => (isPackedType(type) ? `${value} !== ${value}` : `${value} === null`);
    const last = nullsFirst ? -1 : 1;
    const nulls = `if (${isNull("x")}) { if (!(${isNull("y")})) return ${last}; } else if (${isNull("y")}) return ${-last}; else`;
    const order = `${code.constant(ORDERS[type.kind], "compare")}(${descending ? "y, x" : "x, y"})`;
    return `{
      const x = c${column}[a], y = c${column}[b];
      ${type.nullable ? nulls : ""} { const order = ${order}; if (order !== 0) return order; }
    }`;
  });
  return code.instantiate(`return ([${numberedNames("c", columns.length)}]) => (a, b) => {
    ${steps.join("\n")}
    return 0;
  };`);
}

/** A stable merge sort of a stretch of row numbers. `spare` is as long as `rows`. */
export function sortRows(rows: Int32Array, from: number, to: number, compare: Comparator, spare: Int32Array): void {
  if (to - from <= INSERTION_SORT_ROWS) {
    for (let next = from + 1; next < to; next++) {
      const row = rows[next];
      let place = next;
      for (; place > from && compare(rows[place - 1], row) > 0; place--) rows[place] = rows[place - 1];
      rows[place] = row;
    }
    return;
  }
  const middle = (from + to) >>> 1;
  sortRows(rows, from, middle, compare, spare);
  sortRows(rows, middle, to, compare, spare);
  if (compare(rows[middle - 1], rows[middle]) <= 0) return;
  for (let at = from; at < middle; at++) spare[at] = rows[at];
  for (let left = from, right = middle, place = from; left < middle; place++) {
    rows[place] = right < to && compare(rows[right], spare[left]) < 0 ? rows[right++] : spare[left++];
  }
}
