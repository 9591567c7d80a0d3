import type { Expression } from "../expression.ts";
import type { PlanColumn, Span } from "../types.ts";
import { memoize } from "./memoize.ts";

export type ColumnExpression = Expression & { readonly kind: "column" };

export function columnOf(columns: readonly PlanColumn[], index: number, at: Span): ColumnExpression {
  return { kind: "column", index, type: columns[index].type, at };
}

export function partsOf(expression: Expression): readonly Expression[] {
  if ("args" in expression) return expression.args;
  if (expression.kind === "cast") return [expression.arg];
  if (expression.kind !== "case") return [];
  return [...expression.branches.flatMap(({ when, then }) => [when, then]), expression.otherwise];
}

/** Replaces the outermost parts for which `replace` has an answer. */
export function rewrite(expression: Expression, replace: (part: Expression) => Expression | undefined): Expression {
  const within = (part: Expression): Expression => rewrite(part, replace);
  const replaced = replace(expression);
  if (replaced) return replaced;
  if ("args" in expression) return { ...expression, args: expression.args.map(within) };
  if (expression.kind === "cast") return { ...expression, arg: within(expression.arg) };
  if (expression.kind !== "case") return expression;
  const branches = expression.branches.map(({ when, then }) => ({ when: within(when), then: within(then) }));
  return { ...expression, branches, otherwise: within(expression.otherwise) };
}

/** The expression over the input of a projection of `values`. */
export function substitute(expression: Expression, values: readonly Expression[]): Expression {
  return rewrite(expression, (part) => (part.kind === "column" ? values[part.index] : undefined));
}

/** Moves each column. Those of an enclosing query, which have negative indexes while it is bound, stay. */
export function renumber(expression: Expression, place: (index: number) => number): Expression {
  return rewrite(expression, (part) =>
    part.kind === "column" && part.index >= 0 ? { ...part, index: place(part.index) } : undefined,
  );
}

/** The columns that it reads, each once. */
export const readsOf: (expression: Expression) => readonly ColumnExpression[] = memoize((expression: Expression) =>
  expression.kind === "column" ? [expression] : distinctColumns(partsOf(expression).flatMap(readsOf)),
);

export function distinctColumns(columns: readonly ColumnExpression[]): ColumnExpression[] {
  return [...new Map(columns.map((column) => [column.index, column])).values()];
}

export function indexesIn(expression: Expression): number[] {
  return readsOf(expression).map(({ index }) => index);
}

export const readsTime: (expression: Expression) => boolean = memoize(
  (expression: Expression) => expression.kind === "time" || partsOf(expression).some(readsTime),
);

/** How many operations and columns it has when written out. */
export const sizeOf: (expression: Expression) => number = memoize((expression: Expression) =>
  partsOf(expression).reduce((size, part) => size + sizeOf(part), expression.kind === "literal" ? 0 : 1),
);

export const heightOf: (expression: Expression) => number = memoize(
  (expression: Expression) => 1 + partsOf(expression).reduce((height, part) => Math.max(height, heightOf(part)), 0),
);

export function conjunctsOf(condition: Expression | null): Expression[] {
  if (condition === null || (condition.kind === "literal" && condition.value === true)) return [];
  return condition.kind === "and" ? condition.args.flatMap(conjunctsOf) : [condition];
}

export function conjunction(args: readonly Expression[]): Expression | null {
  if (args.length <= 1) return args[0] ?? null;
  const type = { kind: "bool", nullable: args.some(({ type }) => type.nullable) } as const;
  return { kind: "and", args, type, at: args[0].at };
}

/** The two sides of `a = b` or `a Is Not Distinct From b`. */
export function equalityOf(condition: Expression): { sides: readonly Expression[]; nullsMatch: boolean } | null {
  if (condition.kind !== "call") return null;
  if (condition.name === "=") return { sides: condition.args, nullsMatch: false };
  const [negated] = condition.args;
  const isNotDistinct = condition.name === "not" && negated.kind === "call" && negated.name === "is distinct from";
  return isNotDistinct ? { sides: negated.args, nullsMatch: true } : null;
}
