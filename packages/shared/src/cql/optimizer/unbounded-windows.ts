import { memoize } from "../algebra/memoize.ts";
import { mapInputs } from "../algebra/walk.ts";
import { isFixed, isMonotonic } from "../analysis/monotonicity.ts";
import type { LogicalNode, WindowNode } from "../plan.ts";

export function isUnbounded(node: LogicalNode): node is WindowNode & { window: { kind: "unbounded" } } {
  return node.kind === "window" && node.window.kind === "unbounded";
}

/** The one unbounded window of a relation to which each element adds rows that depend on that element alone. */
function drivingWindow(node: LogicalNode): WindowNode | null {
  if (isUnbounded(node)) return node;
  if (node.kind === "filter" || node.kind === "project") return drivingWindow(node.input);
  if (node.kind !== "join" && node.kind !== "mark") return null;
  const type = node.kind === "mark" ? "left" : node.type;
  if (isFixed(node.right) && (type === "inner" || type === "left")) return drivingWindow(node.left);
  return isFixed(node.left) && (type === "inner" || type === "right") ? drivingWindow(node.right) : null;
}

/**
 * Two rewrites that save state. All the insertions into a monotonic relation are that relation. And the insertions into
 * a stream's join with fixed tables are the join of its present elements, so the stream need not be kept.
 */
export function shortenUnboundedWindows(roots: readonly LogicalNode[]): LogicalNode[] {
  const visit: (node: LogicalNode) => LogicalNode = memoize((node: LogicalNode): LogicalNode => {
    const report = isUnbounded(node) ? node.input : node;
    if (report.kind !== "report" || report.mode !== "istream") return mapInputs(node, visit);
    const window = drivingWindow(report.input);
    if (report !== node) return !window && isMonotonic(report.input) ? visit(report.input) : mapInputs(node, visit);
    if (!window) return mapInputs(node, visit);

    const now: WindowNode = { ...window, input: visit(window.input), window: { kind: "range", rangeMs: 0 } };
    const overNow = (part: LogicalNode): LogicalNode =>
      part === window ? now : isFixed(part) ? visit(part) : mapInputs(part, overNow);
    return {
      ...report,
      mode: "rstream",
      trigger: { kind: "arrivals", sources: [now.input] },
      input: overNow(report.input),
    };
  });
  return roots.map((root) => visit(root));
}
