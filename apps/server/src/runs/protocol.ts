import type { CompiledJob, Input } from "@millrace/engine";
import type { BatchRecord, ExecutionSettings, JobDescription, Problem, RunTotals } from "@millrace/shared";
import type { OutputRow } from "../api/types.ts";
import type { Failure } from "../failure.ts";

export interface RunOrder {
  compiled: CompiledJob;
  params: Record<string, string>;
  inputs: Record<string, Input>;
  settings: Partial<ExecutionSettings>;
  dir: string;
}

export type ToRun =
  | { kind: "start"; order: RunOrder }
  | { kind: "stop" }
  | { kind: "reconfigure"; settings: Partial<ExecutionSettings> }
  /** Asks for the ids of the batches in memory, after saving the batch `save` to the run's folder. */
  | { kind: "retained"; request: number; save: number | null };

export type FromRun =
  | { kind: "described"; description: JobDescription }
  | { kind: "report"; report: Report }
  | { kind: "retained"; request: number; ids: number[] }
  /** No more job code will run. What is left is to write the results. */
  | { kind: "saving" }
  | { kind: "ended"; failure: Failure | null };

/** A run's state, and what is new since its last report. Its size is bounded however fast the job goes. */
export interface Report {
  totals: RunTotals;
  progress: number | null;
  settings: ExecutionSettings;
  sparkline: number[];
  /** In ascending order. */
  batches: BatchRecord[];
  /** The history needs only every `stride`th batch, counting from the first. */
  stride: number;
  /** In the order of the job's description. */
  outputs: { total: number; rows: OutputRow[] }[];
  problems: Problem[];
}
