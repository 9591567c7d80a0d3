import { inputsOf, type LogicalNode } from "@millrace/shared/cql/core";

/** Whether the plan proves that this node never deletes a row, so that its readers needn't be able to find one. */
export function isInsertOnly(node: LogicalNode): boolean {
  return node.yields === "stream" || (addsNoDeletions(node) && inputsOf(node).every(isInsertOnly));
}

function addsNoDeletions(node: LogicalNode): boolean {
  switch (node.kind) {
    case "filter":
    case "project":
      return true;
    case "window":
      return node.window.kind === "unbounded";
    case "join":
      return node.type === "inner";
    case "aggregate":
      return node.aggregations.length === 0;
    case "set":
      return node.operator !== "except";
    default:
      return false;
  }
}

/** Whether each instant at which this relation changes first deletes all its rows, as in Now and a tumbling window. */
export function isReplacedWhole(node: LogicalNode): boolean {
  if (node.kind === "filter" || node.kind === "project") return isReplacedWhole(node.input);
  if (node.kind !== "window") return false;
  const { window } = node;
  return window.kind === "slide"
    ? window.rangeMs <= window.slide.lengthMs
    : window.kind === "range" && window.rangeMs === 0;
}

/** Whether rows leave this relation in the order in which they came. */
export function isFirstInFirstOut(node: LogicalNode): boolean {
  if (node.kind === "filter" || node.kind === "project") return isFirstInFirstOut(node.input);
  return node.kind === "window" && (!("partitionBy" in node.window) || node.window.partitionBy.length === 0);
}
