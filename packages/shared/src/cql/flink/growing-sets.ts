import type { LogicalNode, SetNode } from "../plan.ts";

/** A Union or Intersect without All, as Distincts and a join. Unlike Flink's own, these tell when each row enters. */
export function spelledOut(node: SetNode): LogicalNode {
  const { operator, left, right, columns, yields, at } = node;
  const base = { columns, yields, at };
  const all = [...columns.keys()];
  const distinct = (input: LogicalNode): LogicalNode => ({
    ...base,
    kind: "aggregate",
    input,
    groupBy: all,
    aggregations: [],
  });
  if (operator === "union") return distinct({ ...node, all: true });
  const input: LogicalNode = {
    ...base,
    kind: "join",
    type: "inner",
    columns: [...columns, ...columns],
    left: distinct(left),
    right: distinct(right),
    keys: all.map((index) => ({ left: index, right: index, nullsMatch: true })),
    condition: null,
  };
  return {
    ...base,
    kind: "project",
    input,
    expressions: columns.map(({ type }, index) => ({ kind: "column", index, type, at })),
  };
}
