import { type ColumnExpression, distinctColumns, readsOf, rewrite } from "../algebra/expressions.ts";
import { memoize } from "../algebra/memoize.ts";
import { expressionsOf } from "../algebra/walk.ts";
import type { Expression } from "../expression.ts";
import { inputsOf, type LogicalNode } from "../plan.ts";

/*
 * While a subquery is bound, a column of an enclosing Select is a "parameter": a column with a negative index, which
 * holds that Select's nesting level and the column's own index. None is left in a finished plan.
 */

const COLUMNS_PER_LEVEL = 2 ** 22;

function levelOf(parameter: ColumnExpression): number {
  return Math.floor((-1 - parameter.index) / COLUMNS_PER_LEVEL);
}

export function outerIndexOf(parameter: ColumnExpression): number {
  return (-1 - parameter.index) % COLUMNS_PER_LEVEL;
}

/** An expression of the Select at `level`, as its subqueries see it. They may pad a parameter with NULL. */
export function asParameter(expression: Expression, level: number): Expression {
  return rewrite(expression, (part) => {
    if (part.kind !== "column" || part.index < 0) return undefined;
    return { ...part, index: -1 - (level * COLUMNS_PER_LEVEL + part.index), type: { ...part.type, nullable: true } };
  });
}

export const allParametersOf: (node: LogicalNode) => readonly ColumnExpression[] = memoize((node: LogicalNode) => {
  const own = expressionsOf(node).flatMap(readsOf);
  return distinctColumns([...own.filter(({ index }) => index < 0), ...inputsOf(node).flatMap(allParametersOf)]);
});

export function parametersOf(node: LogicalNode, level: number): ColumnExpression[] {
  return allParametersOf(node).filter((parameter) => levelOf(parameter) === level);
}

export function readsLevel(expression: Expression, level: number): boolean {
  return readsOf(expression).some((column) => levelOf(column) === level);
}

/** Turns the parameters of one level into columns. */
export function placeParameters(
  expression: Expression,
  level: number,
  place: (parameter: ColumnExpression) => number,
): Expression {
  return rewrite(expression, (part) =>
    part.kind === "column" && levelOf(part) === level ? { ...part, index: place(part) } : undefined,
  );
}
