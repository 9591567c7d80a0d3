import { MIN_BOTTLENECK_SPAN_MS, type Flow, type NodeFlow } from "@millrace/shared";
import { findBottleneck, type Suspect } from "./bottleneck.ts";
import type { NodeReading, Reading } from "./meter.ts";

type Total = "rowsIn" | "rowsOut" | "busyMs" | "blockedMs" | "waitingMs" | "fullMs";

/** The figures of the stretch between two readings. */
export function flowBetween(earlier: Reading, later: Reading, isFinal: boolean): Flow {
  const spanMs = Math.max(later.atMs - earlier.atMs, 1e-3);
  const shareOf = (timeMs: number): number => Math.min(1, Math.max(0, timeMs / spanMs));
  const suspects = [...later.nodes].map(([id, node]): Suspect => {
    // A query that is removed and added again counts from 0 under its old id.
    const gain = (total: Total): number => Math.max(0, (node[total] ?? 0) - (earlier.nodes.get(id)?.[total] ?? 0));
    const rate = (total: Total): number | null => (node[total] === undefined ? null : (1000 * gain(total)) / spanMs);
    const flow: NodeFlow = {
      id,
      inPerSecond: rate("rowsIn"),
      outPerSecond: rate("rowsOut"),
      busyShare: node.busyMs === undefined ? null : shareOf(gain("busyMs")),
      blockedShare: shareOf(gain("blockedMs")),
      waitingShare: shareOf(gain("waitingMs")),
      ...levelsOf(node, later.latest),
    };
    return { flow, fullShare: shareOf(gain("fullMs")), watermark: node.setsTime ? (node.watermark ?? null) : null };
  });
  const load = 1 - shareOf(later.idleMs - earlier.idleMs);
  const thread = {
    load,
    operatorsShare: shareOf(later.operatorsMs - earlier.operatorsMs),
    keptUpShare: shareOf(later.keptUpMs - earlier.keptUpMs),
  };
  return {
    spanMs,
    isFinal,
    load,
    nodes: suspects.map(({ flow }) => flow),
    bottleneck: spanMs < MIN_BOTTLENECK_SPAN_MS ? null : findBottleneck(suspects, thread),
  };
}

function levelsOf(node: NodeReading, latest: number): Omit<NodeFlow, "id" | `${string}Share` | `${string}PerSecond`> {
  const { rowsIn = null, rowsOut = null, queuedRows = null, queueFill = null, delayMs = null } = node;
  const { stateRows = null, stateBytes = null, watermark = NaN } = node;
  const watermarkLagMs = Number.isFinite(latest - watermark) ? Math.max(0, latest - watermark) : null;
  return { rowsIn, rowsOut, queuedRows, queueFill, stateRows, stateBytes, watermarkLagMs, delayMs };
}
