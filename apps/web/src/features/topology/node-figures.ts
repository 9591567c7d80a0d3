import type { NodeFlow, TopologyNode } from "@millrace/shared";
import { countOf, formatBytes, formatCompact, formatCount, formatDuration, formatRate } from "../../common/format.ts";
import type { Figure } from "../../common/stats.tsx";
import type { Caption } from "./node-box.tsx";

/** A smaller share of the time isn't worth a node's one place for it. */
const NOTABLE_SHARE = 0.2;

export function formatPercent(share: number): string {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}

/** Stream time counts in whole milliseconds. */
export function formatLag(lagMs: number): string {
  return formatDuration(Math.round(lagMs));
}

/** The little that fits on a node. */
export function captionOf({ kind }: TopologyNode, flow: NodeFlow | undefined): Caption {
  if (!flow) return kind === "reply" ? {} : { rate: "" };
  const { outPerSecond, queuedRows, queueFill, stateRows, stateBytes, watermarkLagMs } = flow;
  const levels = [
    queuedRows && `queue ${formatCompact(queuedRows)}`,
    stateBytes !== null && formatBytes(stateBytes),
    watermarkLagMs && `lag ${formatLag(watermarkLagMs)}`,
  ].filter(Boolean);
  return {
    rate: kind === "table" ? countOf(stateRows ?? 0, "row") : formatRate(outPerSecond ?? 0),
    time: timeOf(flow),
    // There is room for two, and the queue has its bar.
    levels: levels.slice(-2).join(" · "),
    queuePercent: Math.min(100, Math.round(100 * (queueFill ?? 0))),
  };
}

function timeOf({ busyShare, blockedShare, waitingShare }: NodeFlow): string {
  const held = Math.max(blockedShare, waitingShare);
  if (held < Math.max(NOTABLE_SHARE, busyShare ?? 0))
    return busyShare === null ? "" : `busy ${formatPercent(busyShare)}`;
  return `${waitingShare >= blockedShare ? "waiting" : "blocked"} ${formatPercent(held)}`;
}

/** All that a node has. */
export function factsOf({ kind }: TopologyNode, flow: NodeFlow): Figure[] {
  const { rowsIn, rowsOut, queuedRows, queueFill, busyShare, stateRows, stateBytes, watermarkLagMs, delayMs } = flow;
  const counted = "A second, and in all";
  const rows = (count: number, rate: number | null): string => `${formatRate(rate ?? 0)} · ${formatCount(count)}`;
  const facts: (Figure | false)[] = [
    rowsIn !== null && { label: "Rows in", value: rows(rowsIn, flow.inPerSecond), hint: counted },
    rowsOut !== null && { label: "Rows out", value: rows(rowsOut, flow.outPerSecond), hint: counted },
    queuedRows !== null && {
      label: "Queue",
      value: countOf(queuedRows, "row") + (queueFill ? ` · ${queueFill >= 1 ? "full" : formatPercent(queueFill)}` : ""),
      hint: "The rows that wait for it, and how full its queue is",
    },
    busyShare !== null && {
      label: "Busy",
      value: formatPercent(busyShare),
      hint: "The time in which it had the job's thread. Among transact operators that share tables, an estimate",
    },
    busyShare !== null && {
      label: "Blocked",
      value: formatPercent(flow.blockedShare),
      hint: "The time in which what follows it had no room",
    },
    (kind === "invoke" || kind === "sink" || flow.waitingShare > 0) && {
      label: "Waiting",
      value: formatPercent(flow.waitingShare),
      hint: "The time in which rows waited for its replies or its destination",
    },
    stateBytes !== null && {
      label: kind === "table" ? "Size" : "Synopsis",
      value: `${countOf(stateRows ?? 0, "row")} · ${formatBytes(stateBytes)}`,
      hint: "The state that it keeps. Sizes are estimates",
    },
    watermarkLagMs !== null && {
      label: "Watermark lag",
      value: formatLag(watermarkLagMs),
      hint: "How far it is behind the job's latest timestamp, in stream time",
    },
    delayMs !== null && {
      label: "Behind schedule",
      value: formatLag(delayMs),
      hint: "How late the generator's events enter the job",
    },
  ];
  return facts.filter((fact) => fact !== false);
}
