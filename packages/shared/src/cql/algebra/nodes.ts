import type { Expression } from "../expression.ts";
import { aggregateType, formatExpression } from "../functions/index.ts";
import type { AggregateNode, Aggregation, JoinNode, LogicalNode, MarkNode, SetNode, TopNode, Window } from "../plan.ts";
import type { Source } from "../script.ts";
import type { PlanColumn, Span } from "../types.ts";
import { columnOf, conjunction, sizeOf } from "./expressions.ts";

/* Each function here makes one kind of node, and works out its columns. */

const MAX_NAMED_SIZE = 12;

export function range(length: number, from = 0): number[] {
  return Array.from({ length }, (_, index) => from + index);
}

export function namesOf(node: Pick<LogicalNode, "columns">): string[] {
  return node.columns.map(({ name }) => name);
}

export function valuesOf(node: LogicalNode): Expression[] {
  return node.columns.map((_, index) => columnOf(node.columns, index, node.at));
}

export function scan({ name, yields, columns, isFixed, time }: Source): LogicalNode {
  const timing = !time ? {} : yields === "stream" ? { timeField: time.field } : { isTimed: true };
  return { kind: "scan", name, yields, columns, at: { from: 0, to: 0 }, ...(isFixed ? { isFixed } : timing) };
}

export function filter(input: LogicalNode, conjuncts: readonly Expression[]): LogicalNode {
  const predicate = conjunction(conjuncts);
  if (predicate === null) return input;
  return { kind: "filter", input, predicate, columns: input.columns, yields: input.yields, at: predicate.at };
}

/** A column that the user didn't name is called by what it holds. */
export function project(
  input: LogicalNode,
  expressions: readonly Expression[],
  names: readonly string[] = [],
  at = input.at,
): LogicalNode {
  const inputNames = namesOf(input);
  const columns = expressions.map((expression, index) => ({
    name:
      names[index] ??
      (sizeOf(expression) > MAX_NAMED_SIZE ? "value" : formatExpression(expression, inputNames)) ??
      "outer value",
    type: expression.type,
  }));
  return { kind: "project", input, expressions, columns, yields: input.yields, at };
}

export function pick(input: LogicalNode, indexes: readonly number[]): LogicalNode {
  if (indexes.length === input.columns.length && indexes.every((index, place) => index === place)) return input;
  return project(
    input,
    indexes.map((index) => columnOf(input.columns, index, input.at)),
  );
}

/** Adds a column for each expression that isn't one yet, and says where each is. */
export function extend(input: LogicalNode, expressions: readonly Expression[]): [LogicalNode, number[]] {
  const values = valuesOf(input);
  const places = expressions.map((value) =>
    value.kind === "column" && value.index >= 0 ? value.index : values.push(value) - 1,
  );
  return [values.length === input.columns.length ? input : project(input, values), places];
}

export function windowed(input: LogicalNode, window: Window, at: Span): LogicalNode {
  return { kind: "window", input, window, columns: input.columns, yields: "relation", at };
}

function nullable(columns: readonly PlanColumn[]): PlanColumn[] {
  return columns.map(({ name, type }) => ({ name, type: { ...type, nullable: true } }));
}

type Sides = Pick<JoinNode, "left" | "right" | "at"> & Partial<Pick<JoinNode, "keys" | "condition">>;

export function join(type: JoinNode["type"], { left, right, at, keys = [], condition = null }: Sides): JoinNode {
  const columns = [
    ...(type === "right" || type === "full" ? nullable(left.columns) : left.columns),
    ...(type === "left" || type === "full" ? nullable(right.columns) : right.columns),
  ];
  return { kind: "join", type, left, right, keys, condition, columns, yields: "relation", at };
}

export function mark(test: MarkNode["test"], { left, right, at, keys = [], condition = null }: Sides): MarkNode {
  const nullable = test !== null && (left.columns[test.left].type.nullable || right.columns[test.right].type.nullable);
  const name = test ? `${left.columns[test.left].name} In (…)` : "Exists (…)";
  const columns = [...left.columns, { name, type: { kind: "bool", nullable } } as const];
  return { kind: "mark", test, left, right, keys, condition, columns, yields: "relation", at };
}

export function formatAggregation(aggregation: Aggregation, names: readonly string[]): string {
  const { argument, distinct, filter } = aggregation;
  const name = aggregation.function.replace(/(?<=^|_)./g, (letter) => letter.toUpperCase());
  const call = `${name}(${distinct ? "Distinct " : ""}${argument === null ? "*" : names[argument]})`;
  return filter === null ? call : `${call} Filter (Where ${names[filter]})`;
}

export function aggregate(
  input: LogicalNode,
  groupBy: readonly number[],
  aggregations: readonly Aggregation[],
  at: Span,
): AggregateNode {
  const results = aggregations.map((aggregation) => {
    const argument = aggregation.argument === null ? null : input.columns[aggregation.argument].type;
    const type = aggregateType(aggregation.function, argument, aggregation.at);
    return { name: formatAggregation(aggregation, namesOf(input)), type };
  });
  const columns = [...groupBy.map((index) => input.columns[index]), ...results];
  return { kind: "aggregate", input, groupBy, aggregations, columns, yields: "relation", at };
}

export function distinct(input: LogicalNode): LogicalNode {
  return aggregate(input, range(input.columns.length), [], input.at);
}

export function combine(
  { operator, all, at }: Pick<SetNode, "operator" | "all" | "at">,
  left: LogicalNode,
  right: LogicalNode,
): SetNode {
  const columns = left.columns.map(({ name, type }, index) => ({
    name,
    type: { ...type, nullable: type.nullable || right.columns[index].type.nullable },
  }));
  const widened = (side: LogicalNode): LogicalNode => {
    if (side.columns.every(({ type }, index) => type.nullable === columns[index].type.nullable)) return side;
    const values = valuesOf(side).map((arg, index): Expression => {
      const { type } = columns[index];
      return arg.type.nullable === type.nullable ? arg : { kind: "cast", arg, type, at };
    });
    return project(side, values, namesOf(side));
  };
  return { kind: "set", operator, all, left: widened(left), right: widened(right), columns, yields: left.yields, at };
}

export function top(input: LogicalNode, ranking: Omit<TopNode, "kind" | "input" | "columns" | "yields">): TopNode {
  const rank = { name: "rank", type: { kind: "int", nullable: false } } as const;
  const columns = ranking.emitsRank ? [...input.columns, rank] : input.columns;
  return { ...ranking, kind: "top", input, columns, yields: "relation" };
}
