import { indexesIn } from "../algebra/expressions.ts";
import { canFail } from "../algebra/failure.ts";
import { range } from "../algebra/nodes.ts";
import { nodesOf } from "../algebra/walk.ts";
import type { Expression } from "../expression.ts";
import { inputsOf, type LogicalNode, type ProjectNode } from "../plan.ts";

function sorted(indexes: Iterable<number>): number[] {
  return [...new Set(indexes)].sort((a, b) => a - b);
}

function readBy(expressions: readonly (Expression | null)[]): number[] {
  return expressions.flatMap((expression) => (expression ? indexesIn(expression) : []));
}

/** An expression that can fail decides whether its row is there, so it stays even if nobody reads it. */
export function keptExpressions({ expressions }: ProjectNode, wanted: readonly number[]): number[] {
  return sorted([...wanted, ...range(expressions.length).filter((index) => canFail(expressions[index]))]);
}

function reads(node: LogicalNode, wanted: readonly number[]): (readonly number[])[] {
  const all = (input: LogicalNode): number[] => range(input.columns.length);
  switch (node.kind) {
    case "scan":
      return [];
    case "filter":
      return [[...wanted, ...indexesIn(node.predicate)]];
    case "project":
      return [readBy(keptExpressions(node, wanted).map((index) => node.expressions[index]))];
    case "window":
      return [[...wanted, ...("partitionBy" in node.window ? node.window.partitionBy : [])]];
    case "join":
    case "mark": {
      const width = node.left.columns.length;
      const pairs = node.kind === "mark" && node.test ? [...node.keys, node.test] : node.keys;
      const both = [...wanted.filter((index) => node.kind === "join" || index < width), ...readBy([node.condition])];
      return [
        [...both.filter((index) => index < width), ...pairs.map(({ left }) => left)],
        [...both.flatMap((index) => (index < width ? [] : index - width)), ...pairs.map(({ right }) => right)],
      ];
    }
    case "aggregate":
      return [
        [
          ...node.groupBy,
          ...node.aggregations.flatMap(({ argument, filter }) => [argument, filter].filter((index) => index !== null)),
        ],
      ];
    case "set":
      return node.operator === "union" && node.all ? [wanted, wanted] : [all(node), all(node)];
    case "top": {
      const keys = [...node.partitionBy, ...node.orderBy.map(({ column }) => column)];
      const others = wanted.filter((index) => index < node.input.columns.length && !keys.includes(index));
      // Row_Number breaks ties by the columns in their order, so only the last ones can go.
      return [[...keys, ...(node.ranking === "row_number" ? range((others.at(-1) ?? -1) + 1) : others)]];
    }
    case "report":
      return [all(node.input)];
    case "pattern": {
      const { allRows, partitionBy, values } = node.pattern;
      const expressions = values.flatMap((value) => [
        "value" in value ? value.value : null,
        "filter" in value ? value.filter : null,
      ]);
      return [allRows ? all(node.input) : [...partitionBy, ...readBy(expressions)]];
    }
  }
}

/** For each of a node's inputs, the columns that it needs to yield the wanted ones. All are in ascending order. */
export function inputColumns(node: LogicalNode, wanted: readonly number[]): number[][] {
  return reads(node, wanted).map(sorted);
}

/** For each node, the columns that any of its readers needs. */
export function wantedColumns(roots: readonly LogicalNode[]): (node: LogicalNode) => number[] {
  const wanted = new Map(roots.map((root) => [root, range(root.columns.length)]));
  const wantedOf = (node: LogicalNode): number[] => wanted.get(node) ?? [];
  for (const node of nodesOf(roots).reverse()) {
    const needs = inputColumns(node, wantedOf(node));
    inputsOf(node).forEach((input, place) => wanted.set(input, sorted([...wantedOf(input), ...needs[place]])));
  }
  return wantedOf;
}
