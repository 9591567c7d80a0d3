import type { SourceLocation } from "./description.ts";
import type { FixedStrategy } from "./strategies.ts";

/** From an event's arrival (for a paced generator, the time it was due) to the end of its batch. */
export interface LatencyMs {
  p50: number;
  p95: number;
  p99: number;
  max: number;
}

/** Where a batch's wall time went, averaged over its threads. The four parts add up to its duration. */
export interface TimeBreakdownMs {
  /** Running operations, committing and postprocessing. */
  useful: number;
  /** Building the graph. */
  construction: number;
  /** Finding, or waiting for, an operation that is ready. */
  exploration: number;
  /** Undoing and redoing. */
  abort: number;
}

/** Edges of the S-TPG: temporal, parametric and logical. */
export interface DependencyCounts {
  td: number;
  pd: number;
  ld: number;
}

export interface HotKey {
  table: string;
  /** JSON text, so that 64-bit integers keep their digits. */
  key: string;
  operations: number;
}

/** The shape of a batch's whole S-TPG. */
export interface GraphStatistics {
  /** Vertices: the operations whose `when` didn't rule them out beforehand. */
  operations: number;
  dependencies: DependencyCounts;
  /** Operations on the longest path of edges that order execution. */
  criticalPath: number;
  /** Operations divided by the critical path: the most that any number of threads could gain. */
  maxSpeedup: number;
  hottestKeys: HotKey[];
}

export interface WorkerTimeMs {
  busy: number;
  idle: number;
}

/** Why `adaptive` ran a batch as it did. */
export interface Decision {
  /** What it had measured on earlier batches; null where it had no measurement yet. */
  inputs: {
    operationCostUs: number | null;
    abortRatio: number | null;
    /** Edges for each transaction. */
    dependencies: DependencyCounts | null;
    /** The hottest key's share of the operations. */
    skew: number | null;
    /** The share of operations at which a key's chain must be cut to keep chains free of cycles. */
    cycleRatio: number | null;
    maxSpeedup: number | null;
  };
  /** What it expected of each strategy that it weighed. */
  expected: { strategy: FixedStrategy; transactionUs: number; observed: boolean }[];
  /** A trial measures a strategy other than the one believed best. */
  trial: boolean;
  reason: string;
}

/** The fixed small record that monitoring costs for each batch of transactions. */
export interface BatchRecord {
  /** Counts from 1 within a run. */
  id: number;
  /** The transact operators that share this batch's graph. */
  operators: string[];
  /** Since the run started. */
  endedAtMs: number;
  durationMs: number;
  /** Event time of the first and last transaction. */
  firstTs: number;
  lastTs: number;
  transactions: number;
  committed: number;
  aborted: number;
  /** Transactions a second, from the end of the batch before to the end of this one. */
  throughput: number;
  latencyMs: LatencyMs;
  timeMs: TimeBreakdownMs;
  strategy: FixedStrategy;
  threads: number;
  workers: WorkerTimeMs[];
  /** Operations that ran again because of an abort. */
  redone: number;
  /** Transactions that failed on a speculative value, and committed once it was withdrawn. */
  revoked: number;
  /** Null for `serial` and `sstore`, which build no graph. A retained batch's can be rebuilt. */
  graph: GraphStatistics | null;
  /** Null unless the run's strategy is `adaptive`. */
  decision: Decision | null;
}

export interface RunTotals {
  /** Records that entered the job's streams. */
  events: number;
  rejected: number;
  late: number;
  committed: number;
  /** Includes the transactions that an error aborted. */
  aborted: number;
  /** Events that dedupe answered with an earlier outcome. */
  duplicates: number;
  /** Throws in user code, and values that it may not return. */
  errors: number;
  outputRows: number;
  batches: number;
  /** From the first byte read to the last written. */
  seconds: number;
}

export const NO_TOTALS: Readonly<RunTotals> = {
  events: 0,
  rejected: 0,
  late: 0,
  committed: 0,
  aborted: 0,
  duplicates: 0,
  errors: 0,
  outputRows: 0,
  batches: 0,
  seconds: 0,
};

/** A record that could not be read. */
export interface RejectedRecord {
  kind: "rejected";
  /** The stream or table that it was meant for. */
  input: string;
  file: string;
  line: number;
  field: string | null;
  cause: string;
  raw: string;
  /** It was readable, but dated far ahead of its stream. */
  isFarFuture?: true;
}

/** An event of live input that was older than the slack allows. */
export interface LateEvent {
  kind: "late";
  input: string;
  ts: number;
  /** The oldest timestamp that was still accepted. */
  frontier: number;
  /** JSON text. */
  event: string;
}

/** A throw in user code. It costs that event alone. */
export interface UserCodeError {
  kind: "error";
  operator: string;
  ts: number;
  message: string;
  location: SourceLocation | null;
  /** JSON text. */
  event: string;
}

export type Problem = RejectedRecord | LateEvent | UserCodeError;
