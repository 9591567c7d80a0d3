import { indexesIn, sizeOf, substitute } from "../algebra/expressions.ts";
import { canFail } from "../algebra/failure.ts";
import { memoize } from "../algebra/memoize.ts";
import { mapInputs } from "../algebra/walk.ts";
import type { Expression } from "../expression.ts";
import type { LogicalNode, ProjectNode } from "../plan.ts";
import { sharedNodes } from "./sharing.ts";

function isColumn(value: Expression, index: number): boolean {
  return value.kind === "column" && value.index === index;
}

/** Whether merging computes nothing twice, and leaves out no expression whose failure would drop a row. */
function canMerge(outer: ProjectNode, inner: ProjectNode, isShared: boolean): boolean {
  if (inner.expressions.every((value) => value.kind === "column")) return true;
  if (isShared) return false;
  return inner.expressions.every((value, index) => {
    if (sizeOf(value) <= 1 && !canFail(value)) return true;
    const readers = outer.expressions.filter((reader) => indexesIn(reader).includes(index));
    return readers.length === 0 ? !canFail(value) : readers.length === 1 && isColumn(readers[0], index);
  });
}

/** Merges a projection into the one below it, and drops those that change nothing. */
export function mergeProjections(roots: readonly LogicalNode[]): LogicalNode[] {
  const shared = sharedNodes(roots);
  const visit: (node: LogicalNode) => LogicalNode = memoize((original: LogicalNode): LogicalNode => {
    let node = mapInputs(original, visit);
    if (node.kind !== "project" || original.kind !== "project") return node;
    const { input } = node;
    if (input.kind === "project" && canMerge(node, input, shared.has(original.input))) {
      node = {
        ...node,
        input: input.input,
        expressions: node.expressions.map((value) => substitute(value, input.expressions)),
      };
    }
    return node.expressions.length === node.input.columns.length && node.expressions.every(isColumn)
      ? node.input
      : node;
  });
  return roots.map((root) => visit(root));
}
