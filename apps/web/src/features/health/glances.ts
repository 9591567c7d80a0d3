import { GROWTH_SPAN_MS, ON_TIME_MS, type NodeFlow, type OperatorAborts } from "@millrace/shared";
import type { GrowthPoint, RunDetail, RunFlow } from "millrace/router";
import { isActive } from "../../api/live.ts";
import { countOf, formatBytes, formatCount, formatDuration, formatRate } from "../../common/format.ts";
import { formatShare, NO_VALUE, truncate } from "../../common/format.ts";
import { traitsOf } from "../runs/job-traits.ts";
import { formatLag } from "../topology/node-figures.ts";

/** One side of a run's health, in a few words. */
export interface Glance {
  label: string;
  value: string;
  detail?: string;
  needsAttention?: boolean;
}

/** The aborts that the job's code asked for, with the commonest reason. */
function abortGlance(run: RunDetail, aborts: OperatorAborts[]): Glance {
  const reasons = aborts.flatMap((each) => each.reasons).sort((a, b) => b.count - a.count);
  const count = [...reasons.map((each) => each.count), ...aborts.map((each) => each.otherReasons)].reduce(sum, 0);
  const [first] = reasons;
  const detail =
    count > 0 ? `${formatShare(first.count, count)} ${truncate(first.reason || "without a reason", 24)}` : undefined;
  // From the totals, which come apart from the reasons, so that the figures above the line agree with it.
  const asked = run.totals.aborted - aborts.map(({ errors }) => errors).reduce(sum, 0);
  return { label: "Aborts", value: count > 0 && asked > 0 ? formatCount(asked) : "none", detail };
}

export function sourceFlowOf(run: RunDetail, figures: RunFlow | undefined, stream: string): NodeFlow | undefined {
  const { nodes = [] } = run.description?.topology ?? {};
  const node = nodes.find(({ kind, label }) => (kind === "source" || kind === "table") && label === stream);
  return figures?.flow.nodes.find(({ id }) => id === node?.id);
}

/** Records that wait at a source, or how late a paced generator is. Null if the source can't tell. */
export function lagText(backlog: number | null, delayMs: number | null): string | null {
  if (backlog) return countOf(backlog, "record");
  if (delayMs !== null && delayMs > ON_TIME_MS) return `${formatLag(delayMs)} late`;
  return backlog === null && delayMs === null ? null : "none";
}

function sourceGlance(run: RunDetail, figures: RunFlow): Glance {
  const { sources = [] } = run.health ?? {};
  const backlogs = sources.flatMap(({ backlog }) => backlog ?? []);
  const delays = figures.flow.nodes.flatMap(({ delayMs }) => delayMs ?? []);
  const delayMs = delays.length > 0 ? Math.max(...delays) : null;
  const failing = sources.find(({ trouble }) => trouble !== null);
  return {
    label: "Source lag",
    value: lagText(backlogs.length > 0 ? backlogs.reduce(sum) : null, delayMs) ?? NO_VALUE,
    detail: failing && `${truncate(failing.stream, 16)} is failing`,
    needsAttention: failing !== undefined || (delayMs ?? 0) > ON_TIME_MS,
  };
}

function sinkGlance(run: RunDetail): Glance | false {
  const { sinks = [] } = run.health ?? {};
  const rows = sinks.map(({ lag }) => lag).reduce(sum, 0);
  const failing = isActive(run) ? sinks.find(({ state, isBlocking }) => isBlocking || state === "retrying") : undefined;
  return (
    sinks.length > 0 && {
      label: "Sink lag",
      value: rows > 0 ? countOf(rows, "row") : "none",
      detail: failing && `${truncate(failing.name, 16)} is ${failing.isBlocking ? "blocking" : "failing"}`,
      needsAttention: failing !== undefined,
    }
  );
}

/** Rows a second, over about the last minute. Null until there are two points. */
export function growthOf(growth: GrowthPoint[], rowsAt: (point: GrowthPoint) => number): number | null {
  if (growth.length < 2) return null;
  const last = growth[growth.length - 1];
  const from = growth.findLast(({ atMs }) => atMs <= last.atMs - GROWTH_SPAN_MS) ?? growth[0];
  return (1000 * (rowsAt(last) - rowsAt(from))) / (last.atMs - from.atMs);
}

export function formatGrowth(rowsPerSecond: number | null): string {
  if (rowsPerSecond === null) return NO_VALUE;
  if (Math.abs(rowsPerSecond) < 0.01) return "steady";
  return `${rowsPerSecond > 0 ? "+" : "−"}${formatRate(Math.abs(rowsPerSecond)).replace("/s", " rows/s")}`;
}

function stateGlance(run: RunDetail, { growth }: RunFlow): Glance | false {
  const { sizes = [] } = growth.at(-1) ?? {};
  const rate = growthOf(growth, (point) => point.sizes.map(({ rows }) => rows).reduce(sum, 0));
  const isFull = isActive(run) && Boolean(run.health?.refusal);
  return (
    sizes.length > 0 && {
      label: sizes.some(({ table }) => table === null) ? "State" : "Tables",
      value: formatBytes(sizes.map(({ sizeBytes }) => sizeBytes).reduce(sum)),
      detail: isFull ? "at the limit" : isActive(run) && rate !== null ? formatGrowth(rate) : undefined,
      needsAttention: isFull,
    }
  );
}

export function formatAge(ageMs: number | null): string {
  if (ageMs === null) return "none yet";
  return ageMs < 1000 ? "just now" : `${formatDuration(1000 * Math.floor(ageMs / 1000))} ago`;
}

/** Those that apply to this run. */
export function glancesOf(run: RunDetail, figures: RunFlow): Glance[] {
  const { errors } = run.totals;
  const durability = run.health?.durability;
  const glances = [
    traitsOf(run.description).transacts && abortGlance(run, figures.aborts),
    { label: "Thrown errors", value: errors > 0 ? formatCount(errors) : "none", needsAttention: errors > 0 },
    isActive(run) && sourceGlance(run, figures),
    sinkGlance(run),
    stateGlance(run, figures),
    isActive(run) && { label: "Snapshot", value: durability ? formatAge(durability.snapshotAgeMs) : "not durable" },
  ];
  return glances.filter((glance) => glance !== false);
}

function sum(a: number, b: number): number {
  return a + b;
}
