import type { FixedStrategy } from "./strategies.ts";

/** The states of an S-TPG's vertex. A vertex is ready once its parents are executed or aborted. */
export const VertexState = { blocked: 0, ready: 1, executed: 2, aborted: 3 } as const;

export const StepKind = {
  executed: 0,
  /** Its function aborted or threw, perhaps only because of a speculative value. */
  failed: 1,
  /** It was passed over: its transaction had failed, or its computed key had no row yet. */
  withheld: 2,
  /** As the first two, for an operation that had run before. */
  redone: 3,
  failedOnRedo: 4,
  /** A transaction's writes were withdrawn, and what had read them was rolled back. */
  abort: 5,
  /** An abort was taken back, because the failure didn't recur. */
  revoke: 6,
  /** Everything was rolled back, for the batch to run serially. */
  restart: 7,
} as const;

export interface ReplaySettings {
  strategy: FixedStrategy;
  threads: number;
}

/** One real execution of a retained batch. Vertices are numbered as in its graph, and times count from its start. */
export interface BatchTrace extends ReplaySettings {
  durationUs: number;
  /** When the coordinator repaired what the aborts had left. */
  sweep: { startUs: number; endUs: number } | null;
  /** Operations that ran again. */
  redone: number;
  /** False if a transaction ended otherwise than in the batch's graph, as only impure code can make it. */
  isFaithful: boolean;
  /** Columns, by vertex. `label` is an index in `labels`, and `state` is the one before the first step. */
  vertices: { transaction: number[]; label: number[]; state: number[] };
  labels: string[];
  /** Columns, in the order in which the steps ended. An abort's vertex is the one that failed. */
  steps: {
    kind: number[];
    vertex: number[];
    thread: number[];
    startUs: number[];
    endUs: number[];
    /** A step's changes end here, and begin where those of the step before end. */
    changesEnd: number[];
  };
  changes: { vertex: number[]; state: number[] };
}
