import type { Flow, OperatorAborts } from "@millrace/shared";

/** How large a table is. */
export interface StateSize {
  /** Null for the synopses of all queries together. */
  table: string | null;
  rows: number;
  sizeBytes: number;
}

/** A run's state at one moment of its running time. */
export interface GrowthPoint {
  atMs: number;
  sizes: StateSize[];
}

/** The figures behind a run's topology and health: now, or when it ended. */
export interface RunFlow {
  flow: Flow;
  aborts: OperatorAborts[];
  /** Oldest first, spread over the whole run. The last is the present. */
  growth: GrowthPoint[];
}

export interface FlowService {
  /** Null before the run's first figures. */
  of(runId: number): RunFlow | null;
}
