import type { SqlType } from "@millrace/shared/cql";
import type { Decimal } from "../../columns/decimal.ts";
import type { GeneratedCode } from "../../user-code/generated-code.ts";
import { ORDERS } from "../synopses/values.ts";
import { valueOfCell } from "./cell.ts";

export const COMPARISONS: Readonly<Record<string, string>> = {
  "=": "===",
  "<>": "!==",
  "<": "<",
  "<=": "<=",
  ">": ">",
  ">=": ">=",
};

/** A JavaScript condition over two cells of one shape, neither of them NULL. */
export function comparisonCode(name: string, type: SqlType, a: string, b: string, code: GeneratedCode): string {
  const operator = COMPARISONS[name];
  if (type.kind === "float") return `(${floatComparison(name, a, b)})`;
  if (type.kind === "decimal") return `${a}.units ${operator} ${b}.units`;
  const isOrdering = name !== "=" && name !== "<>";
  if (type.kind === "text" && isOrdering)
    return `${code.constant(ORDERS.text, "compareText")}(${a}, ${b}) ${operator} 0`;
  return `${a} ${operator} ${b}`;
}

/** NaN equals itself and lies above every number. */
function floatComparison(name: string, a: string, b: string): string {
  if (name === "=") return `${a} === ${b} || (${a} !== ${a} && ${b} !== ${b})`;
  if (name === "<>") return `!(${floatComparison("=", a, b)})`;
  const [low, high] = name.startsWith("<") ? [a, b] : [b, a];
  return name.endsWith("=") ? `${low} <= ${high} || ${high} !== ${high}` : `!(${high} <= ${low}) && ${low} === ${low}`;
}

/** The constants of an In list, as a hash lookup. Items that aren't constant are undefined. */
export function membershipOf(
  type: SqlType,
  items: readonly unknown[],
  code: GeneratedCode,
): { hasNull: boolean; hasCode(cell: string): string } {
  const values = items.filter((item) => item !== undefined);
  const known = values.filter((item) => valueOfCell(type, item) !== null);
  const isDecimal = type.kind === "decimal";
  const members = code.constant(new Set(isDecimal ? known.map((item) => (item as Decimal).units) : known), "members");
  return {
    hasNull: known.length < values.length,
    hasCode: (cell) => `${members}.has(${cell}${isDecimal ? ".units" : ""})`,
  };
}
