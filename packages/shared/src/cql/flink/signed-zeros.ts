import type { LogicalNode } from "../plan.ts";
import type { Rows } from "./rows.ts";
import { operand, whole } from "./term.ts";

/**
 * The rows of one of a node's inputs, with 0 for −0 in the DOUBLEs that the node takes for keys. Flink tells keys apart by
 * their bits, so it would put `Ceil(-0.5)` and `Ceil(0)` in different groups.
 */
export function withoutSignedZeros(node: LogicalNode, input: LogicalNode, rows: Rows, isLeft: boolean): Rows {
  const keys = keysOf(node, isLeft);
  const columns = rows.columns.map((column, index) => {
    const { term, sessionKey } = column;
    if (!term || sessionKey !== undefined || !keys.includes(index) || input.columns[index].type.kind !== "float")
      return column;
    return { ...column, term: whole(`CASE WHEN ABS(${term.sql}) = 0 THEN 0E0 ELSE ${operand(term)} END`) };
  });
  return { ...rows, columns };
}

function keysOf(node: LogicalNode, isLeft: boolean): readonly (number | null)[] {
  if (node.kind === "aggregate")
    return [...node.groupBy, ...node.aggregations.map(({ distinct, argument }) => (distinct ? argument : null))];
  if (node.kind === "join") return node.keys.map(({ left, right }) => (isLeft ? left : right));
  if (node.kind === "set") return node.all ? [] : [...node.columns.keys()];
  if (node.kind === "top") return [...node.partitionBy, ...node.orderBy.map(({ column }) => column)];
  if (node.kind === "window") return "partitionBy" in node.window ? node.window.partitionBy : [];
  return node.kind === "pattern" ? node.pattern.partitionBy : [];
}
