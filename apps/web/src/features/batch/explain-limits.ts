import type { BatchRecord, GraphFocus, GraphStatistics, HotKey } from "@millrace/shared";
import { countOf, formatCount, formatDuration, formatNumber, formatShare } from "../../common/format.ts";
import { keyName } from "./names.ts";

/** A part of the batch's time is worth naming from this share on. */
const NOTABLE_SHARE = 0.15;
/** Threads stay busy only if the graph has this many times the parallelism that they need. */
const SLACK = 2;
const CHEAP_OPERATION_US = 1;
const SMALL_BATCH_OPERATIONS = 200;
const SMALL_BATCH_MS = 2;
const MAX_LIMITS = 3;

export interface Limit {
  title: string;
  text: string;
  /** The part of the graph that shows it. */
  focus?: GraphFocus;
  /** Roughly the share of the threads' time that it costs, or above 1 for a cause of the others. It only sets the order. */
  weight: number;
}

export interface BatchFigures {
  record: BatchRecord | null;
  statistics: GraphStatistics | null;
  criticalKey: HotKey | null;
  /** What the run could have used. */
  threads: number;
}

function shapeLimit({ statistics, criticalKey: hot, threads }: BatchFigures): Limit | null {
  if (statistics === null || statistics.criticalPath < 2) return null;
  const { operations, criticalPath, maxSpeedup } = statistics;
  const weight = 1 - maxSpeedup / (SLACK * Math.max(2, threads));
  if (weight <= 0) return null;
  const bound = `No number of threads can gain more than ${formatNumber(maxSpeedup)}×.`;
  if (hot && 2 * hot.operations > criticalPath) {
    const text = `${formatCount(hot.operations)} of the ${formatCount(criticalPath)} operations that must run one after another are on ${keyName(hot)}. ${bound}`;
    return { title: "A hot key", text, focus: { kind: "key", table: hot.table, key: hot.key }, weight };
  }
  const text = `${formatCount(criticalPath)} of the ${countOf(operations, "operation")} must run one after another. ${bound}`;
  return { title: "The critical path", text, focus: { kind: "path" }, weight };
}

function costLimit(record: BatchRecord, { operations }: GraphStatistics): Limit | null {
  const { timeMs, threads, durationMs } = record;
  if (operations < SMALL_BATCH_OPERATIONS && durationMs < SMALL_BATCH_MS) {
    const text = `${countOf(operations, "operation")} took ${formatDuration(durationMs)}, too little work to share out. Batches grow when events come faster.`;
    return { title: "A small batch", text, weight: 2 };
  }
  const microsEach = (timeMs: number): number => (1000 * timeMs * threads) / Math.max(1, operations);
  if (microsEach(timeMs.useful) >= CHEAP_OPERATION_US) return null;
  const overhead =
    record.strategy === "serial"
      ? "too little to repay a graph"
      : `and scheduling it ${formatNumber(microsEach(timeMs.construction + timeMs.exploration))} µs`;
  const text = `An operation took ${formatNumber(microsEach(timeMs.useful))} µs with its commit, ${overhead}. Threads pay off where functions do more work.`;
  return { title: "Cheap functions", text, weight: 1.5 };
}

function timeLimits(record: BatchRecord, isShapeLimited: boolean): Limit[] {
  const { timeMs, durationMs, aborted, redone, strategy } = record;
  const took = (part: keyof typeof timeMs): string => `took ${formatShare(timeMs[part], durationMs)} of the time`;
  const redos = redone > 0 ? `, and ${countOf(redone, "operation")} ran again` : "";
  const waiting = isShapeLimited
    ? "with so few operations ready at once"
    : strategy === "sstore"
      ? "behind the locks of other partitions"
      : "though the graph had enough of them. Handing them out costs time, and so do other processes on the cores";
  const texts = {
    abort: ["Aborts", `Undoing and redoing ${took("abort")}: ${countOf(aborted, "transaction")} aborted${redos}.`],
    construction: ["Construction", `Building the graph ${took("construction")}.`],
    exploration: ["Waiting", `Finding or waiting for ready operations ${took("exploration")}, ${waiting}.`],
  };
  return (["abort", "construction", "exploration"] as const)
    .map((part) => ({ title: texts[part][0], text: texts[part][1], weight: timeMs[part] / durationMs }))
    .filter(({ weight }) => weight >= NOTABLE_SHARE);
}

/** What keeps more threads from making a batch quicker, the weightiest first. */
export function explainLimits(figures: BatchFigures): Limit[] {
  const { record, statistics } = figures;
  const shape = shapeLimit(figures);
  const cost = record && statistics && costLimit(record, statistics);
  const limits = [
    // Waiting follows from a narrow graph, so the graph comes first.
    shape && { ...shape, weight: shape.weight >= 0.5 ? 1 + shape.weight : shape.weight },
    cost,
    ...(record ? timeLimits(record, shape !== null) : []),
  ].filter((limit) => limit !== null);
  if (record?.threads === 1 && statistics && !shape && !cost) {
    const text = `It ran on one, though its graph allows ${formatNumber(statistics.maxSpeedup)}× and its functions are costly enough to share out.`;
    limits.push({ title: "Threads", text, weight: 2 });
  }
  return limits.sort((a, b) => b.weight - a.weight).slice(0, MAX_LIMITS);
}

/** How well the threads were used, or what the graph would allow. */
export function describeSpeedup({ record, statistics }: BatchFigures): string {
  const used =
    record && record.threads > 1
      ? `On average ${formatNumber((record.threads * record.timeMs.useful) / record.durationMs)} of ${record.threads} threads did useful work.`
      : record && "One thread did all the work.";
  const allowed = statistics && `The graph allows up to ${formatNumber(statistics.maxSpeedup)}×.`;
  return [used, allowed].filter(Boolean).join(" ");
}
