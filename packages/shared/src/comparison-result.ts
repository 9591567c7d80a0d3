import type { Goal, Sweep } from "./comparison.ts";
import type { InvocationPrediction, InvocationTimes } from "./invocation.ts";
import type { LatencyMs, RunTotals, TimeBreakdownMs } from "./metrics.ts";
import type { ExecutionSettings } from "./settings.ts";
import type { FixedStrategy } from "./strategies.ts";

// A variant is named by its place in `ComparisonResult.variants`.

export interface ComparedVariant {
  /** Such as `tstream`, `2 threads` or `version 3`. No two are the same. */
  label: string;
  /** The varied setting's value, the version or the file; the label if several things vary. */
  value: string | number;
  /** Those that it sets itself. */
  settings: Partial<ExecutionSettings>;
  version: number | null;
}

/** One figure over the timed rounds. */
export interface Spread {
  rounds: number[];
  median: number;
  min: number;
  max: number;
}

/** From an event's arrival to its result, over all rounds. */
export interface LatencyDistribution extends LatencyMs {
  /** This share of the results, from 0 to 1, took at most so long. */
  quantiles: { share: number; ms: number }[];
}

/** A batch of transactions or, in a long run, several neighbours. */
export interface BatchPoint {
  /** Transactions up to its end. Variants line up on this axis. */
  transactions: number;
  atMs: number;
  throughput: number;
  p99Ms: number;
  /** The share of its transactions that aborted. */
  abortRatio: number;
  strategy: FixedStrategy;
}

/** The most that the queries' queues held in the stretch that ends at `atMs`. */
export interface QueuePoint {
  atMs: number;
  bytes: number;
}

/** One call. It was blocked until it started, and waited for earlier results between its answer and its release. */
export interface CallSpan {
  /** Counts from 0, in the order of the events. */
  call: number;
  /** Since the first call's event arrived. */
  arrivedMs: number;
  startedMs: number;
  answeredMs: number;
  releasedMs: number;
}

/** Of the job's first invoke operator. */
export interface InvocationMeasurement {
  operator: string;
  /** The model's inputs, as measured. They are the same for all variants at a point. */
  times: InvocationTimes;
  /** The part of d that is simulated. Say so wherever it is shown. */
  simulatedRoundTripMs: number;
  prediction: InvocationPrediction;
  /** The model's events a second for this variant: by equation 1 for `stsi`, and otherwise by equation 2. */
  modelThroughput: number;
  peakInFlight: number;
  /** Results in the reorder queue. */
  peakQueueDepth: number;
  outOfOrder: number;
  /** The first 200 calls. */
  timeline: CallSpan[];
}

export interface Digests {
  state: string;
  output: string;
  /** The same for the same rows in any order. Null unless a variant is `atsi`. */
  unorderedOutput: string | null;
}

/** One variant at one point. Whatever isn't a `Spread` or a distribution is from its round of median throughput. */
export interface Measurement {
  variant: number;
  /** Events a second. */
  throughput: Spread;
  totals: RunTotals;
  /** Null if the job has no output and no transactions. */
  latencyMs: LatencyDistribution | null;
  p99Ms: Spread | null;
  /** Summed over the batches. Null without transactions. */
  timeMs: TimeBreakdownMs | null;
  /** At most 120. */
  batches: BatchPoint[];
  /** Null without queries. */
  peakQueuedBytes: Spread | null;
  /** At most 120. */
  queueMemory: QueuePoint[];
  invocation: InvocationMeasurement | null;
  digests: Digests;
}

/** The first line at which two variants part, as `millrace run` would write it. */
export interface Difference {
  part: "output" | "state";
  /** The same variant twice if its own runs differ. */
  variants: [number, number];
  /** The output or table. */
  name: string;
  /** Counts from 1. */
  line: number;
  /** JSON text for each of the two; null where it has no such line. */
  lines: [string | null, string | null];
}

export interface Agreement {
  /** `reordered`: the same state and the same rows, which `atsi` gave in another order. */
  kind: "identical" | "reordered" | "different";
  /** The variants whose rows came in another order. */
  reordered: number[];
  difference: Difference | null;
  /** A sentence for the user. */
  summary: string;
}

export interface Verdict {
  /** Null unless the results agree, and one variant leads all others by more than the noise. */
  winner: number | null;
  /** The best, and those that can't be told from it; the best first. */
  leaders: number[];
  /** A sentence for the user. */
  reason: string;
}

/** All variants on one input. */
export interface ComparisonPoint {
  /** A place in `sweeps`, and one of its values. Both are null without a sweep. */
  sweep: number | null;
  value: string | null;
  /** One for each variant, in their order. */
  measurements: Measurement[];
  agreement: Agreement;
  verdict: Verdict;
}

export interface ComparisonResult {
  job: string;
  goal: Goal;
  rounds: number;
  cores: number;
  variants: ComparedVariant[];
  sweeps: Sweep[];
  /** One without a sweep. While a comparison runs, or once it is cut short, some points or rounds are missing. */
  points: ComparisonPoint[];
  /** Stretches of the input, by the count of transactions at which each ends. Only a preset has any. */
  phases: { name: string; transactions: number }[];
  /** Over all points. A winner has won somewhere, and is among the leaders everywhere. */
  agreement: Agreement;
  verdict: Verdict;
  /** Such as that other work was using the cores. */
  warnings: string[];
}

export interface ComparisonProgress {
  /** Runs that have ended and runs in all, warm-ups included. */
  done: number;
  total: number;
  /** Such as `tstream, round 2 of 5`. */
  step: string;
}
