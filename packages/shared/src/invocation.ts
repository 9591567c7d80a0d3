import type { FixedScheme, ReorderQueueName, Scheme } from "./schemes.ts";

/** The run settings of invoke operators. Each can be changed while the job runs. */
export interface InvocationSettings {
  scheme: Scheme;
  reorderQueue: ReorderQueueName;
  /** W: the most calls of one operator that are under way at once. */
  maxInFlight: number;
  /** The most events of one operator that wait behind its oldest unanswered call. */
  maxQueued: number;
  /** For each attempt of a call. */
  callTimeoutMs: number;
  /** Further attempts after an error that may pass. */
  retries: number;
}

export const DEFAULT_INVOCATION_SETTINGS: InvocationSettings = {
  scheme: "adaptive",
  reorderQueue: "ring",
  maxInFlight: 256,
  maxQueued: 10_000,
  callTimeoutMs: 10_000,
  retries: 8,
};

export const MAX_ROUND_TRIP_MS = 60_000;

/** What the model of invocation starts from. */
export interface InvocationTimes {
  /** i: between the arrivals of two events. */
  intervalMs: number;
  /** t: one call's time in the database, or in its function. */
  transactionMs: number;
  /** d: to the database and back. 0 for a function. */
  roundTripMs: number;
}

/** How long the model expects a number of calls to take. */
export interface InvocationPrediction {
  /** N. */
  calls: number;
  /** Equation 1: N(t + d) if i ≤ t + d, otherwise (N − 1)i + t + d. */
  syncMs: number;
  /** Equation 2: (N − 1)i + t + d. */
  asyncMs: number;
  /** Equation 3: their difference. */
  savedMs: number;
}

export function predictInvocation(calls: number, times: InvocationTimes): InvocationPrediction {
  const callMs = times.transactionMs + times.roundTripMs;
  const syncMs = (calls - 1) * Math.max(times.intervalMs, callMs) + callMs;
  const asyncMs = (calls - 1) * times.intervalMs + callMs;
  return { calls, syncMs, asyncMs, savedMs: syncMs - asyncMs };
}

/** `open` fails calls at once; `half-open` has let one through, to see whether the other side is back. */
export type BreakerState = "closed" | "open" | "half-open";

/** One invoke operator at one moment. Counts are since the run started. */
export interface InvocationRecord {
  /** The label of its node in the topology. */
  operator: string;
  /** Since the run started. */
  atMs: number;
  target: "sqlite" | "postgresql" | "function";
  /** The scheme in force. */
  scheme: FixedScheme;
  /** Why `adaptive` chose it; null if the run's scheme is fixed. */
  reason: string | null;
  /** How often `adaptive` has changed its choice. */
  switches: number;
  /** Recent means. Null until two events have arrived and a call has been answered. */
  times: InvocationTimes | null;
  /** The part of d that is simulated. Say so wherever it is shown. */
  simulatedRoundTripMs: number;
  /** For the calls that have ended, at the recent `times`. */
  prediction: InvocationPrediction | null;
  inFlight: number;
  /** Results in the reorder queue. */
  queueDepth: number;
  peakInFlight: number;
  peakQueueDepth: number;
  /** Calls that have ended, the failed ones included. */
  calls: number;
  failed: number;
  retries: number;
  /** Results that came back before an earlier event's. Only `atsi` passes them on that way. */
  outOfOrder: number;
  /** Calls a second since the record before. */
  throughput: number;
  breaker: BreakerState;
}
