import { canFail } from "../algebra/failure.ts";
import { windowed } from "../algebra/nodes.ts";
import { signatureOf, unique } from "../algebra/signature.ts";
import { nodesOf } from "../algebra/walk.ts";
import { isFixed, isMonotonic } from "../analysis/monotonicity.ts";
import {
  inputsOf,
  type LogicalNode,
  type Period,
  type ReportNode,
  type RunOn,
  type Trigger,
  type Window,
} from "../plan.ts";
import type { Span } from "../types.ts";

/* Between relations and streams. */

/** A stream without a window has all its elements so far. */
export function asRelation(plan: LogicalNode): LogicalNode {
  if (plan.yields === "stream") return windowed(plan, { kind: "unbounded" }, plan.at);
  return plan.kind === "report" ? plan.input : plan;
}

/** The same filters and projections over the stream itself, if they are all that lies above such a window. */
function withoutWindow(node: LogicalNode, accepts: (window: Window) => boolean): LogicalNode | null {
  if (node.kind === "window") return accepts(node.window) ? node.input : null;
  if (node.kind !== "filter" && node.kind !== "project") return null;
  const input = withoutWindow(node.input, accepts);
  return input && { ...node, input, yields: "stream" };
}

/** A stream with the same arrivals. */
function clockOf(stream: LogicalNode): LogicalNode {
  return stream.kind === "project" && !stream.expressions.some(canFail) ? clockOf(stream.input) : stream;
}

function distinctBy<Item>(items: readonly Item[], key: (item: Item) => unknown): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(key(item)), item])).values()];
}

function triggerOf(leaves: readonly LogicalNode[], periods: readonly Period[]): Trigger {
  if (periods.length > 0) return { kind: "periods", periods: distinctBy(periods, (period) => period) };
  const arriving = leaves.filter((leaf) => leaf.kind !== "scan" || !(leaf.isFixed || leaf.isTimed));
  const sources = (arriving.length > 0 ? arriving : leaves).map((leaf) =>
    leaf.kind === "window" ? clockOf(leaf.input) : leaf,
  );
  return { kind: "arrivals", sources: unique(sources) };
}

export function report(
  input: LogicalNode,
  mode: ReportNode["mode"],
  at: Span,
  every: Period | null = null,
): LogicalNode {
  const isPlain = (window: Window): boolean =>
    mode === "istream"
      ? window.kind === "unbounded"
      : mode === "rstream" && !every && window.kind === "range" && window.rangeMs === 0;
  const plain = withoutWindow(input, isPlain);
  if (plain) return plain;

  const below = (node: LogicalNode): LogicalNode[] => (node.kind === "window" ? [] : inputsOf(node));
  const leaves = nodesOf([input], below).filter((node) => below(node).length === 0);
  const slides = leaves.flatMap((leaf): RunOn[] => {
    if (leaf.kind !== "window" || leaf.window.kind !== "slide") return [];
    return [{ stream: clockOf(leaf.input), rangeMs: leaf.window.rangeMs, slide: leaf.window.slide }];
  });
  const runsOn = distinctBy(slides, (runOn) => ({ ...runOn, stream: signatureOf(runOn.stream) }));
  const trigger = mode === "rstream" ? triggerOf(leaves, every ? [every] : runsOn.map(({ slide }) => slide)) : null;
  const yields = mode === "changes" ? "relation" : "stream";
  return { kind: "report", input, mode, trigger, runsOn, columns: input.columns, yields, at };
}

/** What a query yields that names no Istream, Dstream or Rstream. */
export function withDefaultReport(plan: LogicalNode, at: Span): LogicalNode {
  return plan.yields === "stream" ? plan : report(plan, isMonotonic(plan) ? "istream" : "changes", at);
}

/** As `withDefaultReport`, for a view or subquery. What is made of fixed tables stays a table. */
export function asSource(plan: LogicalNode, at: Span): LogicalNode {
  return isFixed(plan) ? report(plan, "changes", at) : withDefaultReport(plan, at);
}
