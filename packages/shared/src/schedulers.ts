/** The ways to choose which query operator runs next. */
export const SCHEDULERS = ["round-robin", "fifo", "greedy", "chain", "chain-flush", "latency"] as const;

export type SchedulerName = (typeof SCHEDULERS)[number];

/** How a run's queries are executed. None of these changes their results, and each can be changed while they run. */
export interface QuerySettings {
  scheduler: SchedulerName;
  /** How long an operator may run before the scheduler chooses again. */
  quantumMs: number;
  /** For `chain-flush`: how long a row may take from its arrival to the output. */
  latencyBoundMs: number;
  /** The rows in one queue past which the operator that fills it is held back. */
  queueRows: number;
}

export const DEFAULT_QUERY_SETTINGS: QuerySettings = {
  scheduler: "fifo",
  quantumMs: 2,
  latencyBoundMs: 100,
  queueRows: 32_768,
};
