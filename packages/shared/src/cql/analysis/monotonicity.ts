import { indexesIn } from "../algebra/expressions.ts";
import { memoize } from "../algebra/memoize.ts";
import type { Expression } from "../expression.ts";
import { inputsOf, type LogicalNode } from "../plan.ts";

/*
 * A relation is monotonic if it never loses a row. `Where x In (growing subquery)` is, although the boolean that its
 * `mark` adds changes. So the analysis also follows "rising" columns: those that may turn true, and then stay true.
 */

/** Whether it is made of fixed tables alone. */
export const isFixed: (node: LogicalNode) => boolean = memoize((node: LogicalNode) => {
  return node.kind === "scan" ? node.isFixed === true : node.yields === "relation" && inputsOf(node).every(isFixed);
});

function isSteady(expression: Expression, rising: readonly number[]): boolean {
  return !indexesIn(expression).some((index) => rising.includes(index));
}

function staysTrue(expression: Expression, rising: readonly number[]): boolean {
  if (expression.kind === "and" || expression.kind === "or")
    return expression.args.every((arg) => staysTrue(arg, rising));
  return expression.kind === "column" || isSteady(expression, rising);
}

/** Null if rows may leave, or change in any other way. */
const risingColumns: (node: LogicalNode) => readonly number[] | null = memoize((node: LogicalNode) => {
  if (isFixed(node)) return [];
  if (node.kind === "window") return node.window.kind === "unbounded" ? [] : null;
  if (node.kind === "scan" || node.yields === "stream") return null;
  const inputs = inputsOf(node).map(risingColumns);
  if (inputs.includes(null)) return null;
  const [first, second] = inputs as (readonly number[])[];
  switch (node.kind) {
    case "filter":
      return staysTrue(node.predicate, first) ? first : null;
    case "project":
      if (!node.expressions.every((value) => staysTrue(value, first))) return null;
      return node.expressions.flatMap((value, index) => (isSteady(value, first) ? [] : [index]));
    case "join":
    case "mark": {
      const width = node.left.columns.length;
      const both = [...first, ...second.map((index) => index + width)];
      const pairs = node.kind === "mark" && node.test ? [...node.keys, node.test] : node.keys;
      if (pairs.some(({ left, right }) => first.includes(left) || second.includes(right))) return null;
      if (node.condition && !isSteady(node.condition, both)) return null;
      if (node.kind === "mark") return isFixed(node.right) ? first : [...first, width];
      return node.type === "inner" || (node.type !== "full" && isFixed(node.type === "left" ? node.right : node.left))
        ? both
        : null;
    }
    case "aggregate":
      return node.aggregations.length === 0 && !node.groupBy.some((index) => first.includes(index)) ? [] : null;
    case "set":
      return first.length + second.length === 0 && (node.operator !== "except" || isFixed(node.right)) ? [] : null;
    default:
      return null;
  }
});

export function isMonotonic(relation: LogicalNode): boolean {
  return risingColumns(relation)?.length === 0;
}
