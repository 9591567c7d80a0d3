import type { CompiledJob, Input } from "@millrace/engine";
import type {
  BatchRecord,
  ExecutionSettings,
  JobDescription,
  Problem,
  QueryDescription,
  RunTotals,
} from "@millrace/shared";
import type { Page } from "../api/schemas.ts";
import type { OutputRow, QueryState, RelationRows, RunSample } from "../api/types.ts";
import type { Answer, Failure } from "../failure.ts";

export interface RunOrder {
  compiled: CompiledJob;
  params: Record<string, string>;
  inputs: Record<string, Input>;
  settings: Partial<ExecutionSettings>;
  /** Holds a password, so an order goes only through the pipe to the run's process. */
  databaseUrl?: string;
  roundTripMs?: number;
  dir: string;
}

/** What the server can ask of a run's process. */
export interface RunRequests {
  /** The ids of the batches in memory, after saving the batch `save` to the run's folder. */
  retained(save: number | null): number[];
  reconfigure(settings: Partial<ExecutionSettings>): ExecutionSettings;
  addQuery(text: string): Promise<QueryDescription[]>;
  removeQuery(name: string): Promise<void>;
  /** Null if its query has been removed. */
  relation(question: { output: string; page: Page }): RelationRows | null;
}

export type ToRun =
  | { kind: "start"; order: RunOrder }
  | { kind: "stop" }
  | { kind: "link"; message: unknown }
  | { kind: "request"; id: number; name: keyof RunRequests; argument: unknown };

export type FromRun =
  /** Before the run starts, and again whenever its queries change. */
  | { kind: "described"; description: JobDescription }
  | { kind: "report"; report: Report }
  | { kind: "link"; message: unknown }
  | { kind: "answer"; id: number; answer: Answer }
  /** What the output at this position in the description holds at the end. */
  | { kind: "relation"; output: number; contents: RelationRows }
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
  sample: RunSample;
  /** Null if there is no news of them. */
  queries: QueryState | null;
}
