import type { BatchRecord, InvocationRecord, LatencyMs, TimeBreakdownMs } from "@millrace/shared";

// Times named `…At` are milliseconds since 1970.

/** For each choice that was in force, such as a strategy: for how many batches, or for how many milliseconds. */
export type Shares = Record<string, number>;

export interface Counts {
  events: number;
  outputRows: number;
  committed: number;
  aborted: number;
}

export interface BatchFigures {
  count: number;
  firstId: number;
  lastId: number;
  /** The one with the longest latency. Null if a crash has undone it. */
  slowest: { id: number; latencyMs: number } | null;
  /** Summed over the batches. */
  timeMs: TimeBreakdownMs;
  strategies: Shares;
}

export interface QueryFigures {
  peakSynopsisBytes: number;
  peakQueuedBytes: number;
  schedulers: Shares;
}

export interface InvocationFigures {
  operator: string;
  /** The time in which the calls were counted. An operator is measured by a clock of its own. */
  durationMs: number;
  calls: number;
  failed: number;
  /** The highest that a measurement found. */
  peakInFlight: number;
  peakQueueDepth: number;
  schemes: Shares;
  /** Means over `durationMs` of their own, which leaves out the time before the first answer. */
  means: {
    durationMs: number;
    intervalMs: number;
    transactionMs: number;
    roundTripMs: number;
    modelRate: number;
  } | null;
  /** From an event's arrival until its result is passed on. Null if none was. */
  latencyMs: LatencyMs | null;
}

/** What a run did in a stretch of time. A part is null if the job did nothing of the kind. */
export interface HistoryPoint extends Counts {
  fromAt: number;
  toAt: number;
  /** For one second, in the busiest of the reports that it was merged from; 0 if they were too short to tell. */
  peakRates: { events: number; transactions: number };
  batches: BatchFigures | null;
  queries: QueryFigures | null;
  invocations: InvocationFigures[];
  /** Of all the stretch's transactions, or of all rows that a query was done with. Only `max` is exact. */
  latencyMs: { transactions: LatencyMs | null; queries: LatencyMs | null };
}

/** Something that was done to a run, or befell it. */
export interface HistoryMark {
  at: number;
  kind: "settings" | "generator" | "query" | "pause" | "deploy" | "restart";
  text: string;
}

export interface HistoryRange {
  /** In order of time. There is a gap wherever the run had no process. */
  points: HistoryPoint[];
  marks: HistoryMark[];
  /** The time that the whole history covers; null while it is empty. */
  extent: { fromAt: number; toAt: number } | null;
}

/** A run's figures as of its last report. */
export interface LatestFigures {
  invocations: InvocationRecord[];
  synopsisBytes: number | null;
}

export interface BatchPage {
  /** The newest first. */
  batches: { record: BatchRecord; isRetained: boolean }[];
  /** How many can be paged through. */
  kept: number;
}
