import type { PlanColumn, SortKey } from "@millrace/shared/cql";
import type { Column } from "../../columns/rows.ts";
import { GeneratedCode, numberedNames } from "../../user-code/generated-code.ts";
import { isPackedType, ORDERS } from "./values.ts";

export type Comparator = (a: number, b: number) => number;

/** Gives a comparator for the rows of these columns. */
export type RowOrder = (columns: readonly Column[]) => Comparator;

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
