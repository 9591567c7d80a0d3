/**
 * One node of a running job's topology, or one of its sinks. Counts run through restarts, like its totals. Rates and shares
 * of time are those of the stretch that its `Flow` covers. Null stands for what a node of its kind doesn't have.
 */
export interface NodeFlow {
  /** Its id in the topology, or `sinkNodeId`. */
  id: string;
  rowsIn: number | null;
  rowsOut: number | null;
  inPerSecond: number | null;
  outPerSecond: number | null;
  /** Rows that wait for it, and how full its fullest queue is. A queue takes a whole batch, so that may pass 1. */
  queuedRows: number | null;
  queueFill: number | null;
  /** The time in which it had the job's thread. Transact operators that share tables divide theirs by timed samples. */
  busyShare: number | null;
  /** The time in which what follows it had no room. */
  blockedShare: number;
  /** The time in which it had rows and room, and waited for the outside: replies, or a destination. */
  waitingShare: number;
  /** A table's or a synopsis's. Sizes are estimates. */
  stateRows: number | null;
  stateBytes: number | null;
  /** How far its watermark is behind the job's latest timestamp. Null before the first event and after the last. */
  watermarkLagMs: number | null;
  /** For a paced generator: how late its events enter the job. */
  delayMs: number | null;
}

/** What holds a job back. */
export interface Bottleneck {
  /** Several only if they tie. None for `spread` and `overhead`. */
  nodeIds: string[];
  /**
   * - `busy`: the job's thread has no time to spare, and this takes the most of it.
   * - `spread`: the same, but no operator stands out. `share` is the busiest one's.
   * - `overhead`: the same, but most of the time goes to work between the operators, such as decoding live input.
   * - `waiting`: its queue is full while it waits for the outside.
   * - `watermark`: other streams wait for its time to catch up with theirs.
   */
  cause: "busy" | "spread" | "overhead" | "waiting" | "watermark";
  /** The share of the time for which that held. */
  share: number;
}

/** How rows move through a job: in the last seconds or, once it has ended, since its process started. */
export interface Flow {
  spanMs: number;
  isFinal: boolean;
  /** The share of the time in which the job's thread was at work. */
  load: number;
  nodes: NodeFlow[];
  /** Null if nothing holds the job back, or the stretch is shorter than `MIN_BOTTLENECK_SPAN_MS`. */
  bottleneck: Bottleneck | null;
}

export const MIN_BOTTLENECK_SPAN_MS = 500;
/** From this share of the time on, the job's thread has none to spare. */
export const SATURATED_LOAD = 0.85;
/** A paced input that is no later than this is being kept up with, even if small batches fill the thread's time. */
export const ON_TIME_MS = 250;
/** The flow of a plan with more nodes than this is reported only once a second. */
export const MANY_NODES = 50;
/** The growth of state is that of about this long. */
export const GROWTH_SPAN_MS = 60_000;

export function sinkNodeId(name: string): string {
  return `sink-${name}`;
}

/** Why one transact operator's transactions have aborted, since the run's first start. */
export type OperatorAborts = {
  operator: string;
  /** What was given to `abort`, the commonest first: the first `MAX_ABORT_REASONS` different ones. */
  reasons: { reason: string; count: number }[];
  /** Aborts for any later reason. */
  otherReasons: number;
  /** Transactions that a thrown error aborted. */
  errors: number;
};

export const MAX_ABORT_REASONS = 50;
