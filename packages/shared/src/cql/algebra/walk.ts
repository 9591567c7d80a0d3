import type { Expression } from "../expression.ts";
import { inputsOf, type LogicalNode } from "../plan.ts";
import { memoize } from "./memoize.ts";

/** The streams that only tell a report the time. */
export function clocksOf(node: LogicalNode): LogicalNode[] {
  if (node.kind !== "report") return [];
  return [
    ...(node.trigger?.kind === "arrivals" ? node.trigger.sources : []),
    ...node.runsOn.map(({ stream }) => stream),
  ];
}

/** Each node once, after all that it reads. */
export function nodesOf(
  roots: readonly LogicalNode[],
  below = (node: LogicalNode) => [...inputsOf(node), ...clocksOf(node)],
): LogicalNode[] {
  const seen = new Set<LogicalNode>();
  const visit = (node: LogicalNode): void => {
    if (seen.has(node)) return;
    for (const input of below(node)) visit(input);
    seen.add(node);
  };
  roots.forEach(visit);
  return [...seen];
}

/** The same node over other inputs, which must have the same columns. */
export function mapInputs(node: LogicalNode, map: (input: LogicalNode) => LogicalNode, mapClock = map): LogicalNode {
  if (node.kind === "scan") return node;
  if (!("input" in node)) return { ...node, left: map(node.left), right: map(node.right) };
  if (node.kind !== "report") return { ...node, input: map(node.input) };
  const { trigger, runsOn } = node;
  return {
    ...node,
    input: map(node.input),
    trigger:
      trigger?.kind === "arrivals"
        ? { ...trigger, sources: trigger.sources.map((source) => mapClock(source)) }
        : trigger,
    runsOn: runsOn.map((runOn) => ({ ...runOn, stream: mapClock(runOn.stream) })),
  };
}

/** Those over the rows of its inputs. A pattern's are over its match. */
export function expressionsOf(node: LogicalNode): readonly Expression[] {
  if (node.kind === "filter") return [node.predicate];
  if (node.kind === "project") return node.expressions;
  return "condition" in node && node.condition ? [node.condition] : [];
}

export const depthOf: (node: LogicalNode) => number = memoize(
  (node: LogicalNode) => 1 + Math.max(0, ...inputsOf(node).map(depthOf)),
);
