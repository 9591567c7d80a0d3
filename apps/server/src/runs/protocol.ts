import type { CompiledJob, EncodedCut, RunOptions, Wanted } from "@millrace/engine";
import type {
  BatchRecord,
  ExecutionSettings,
  GeneratorChange,
  JobDescription,
  Problem,
  QueryDescription,
  RunTotals,
  TablePage,
  TableQuery,
} from "@millrace/shared";
import type { Counts, LatestFigures } from "../api/history-types.ts";
import type { OutputRow, QueryState, RelationRows } from "../api/result-types.ts";
import type { RunHealth } from "../api/run-types.ts";
import type { Page } from "../api/schemas.ts";
import type { Answer, Failure } from "../failure.ts";
import type { Span } from "../history/span.ts";
import type { FlowReport } from "./hosted/flow-reporter.ts";
import type { BatchOrigin } from "./records/batch-origins.ts";
import type { Latest, TailName } from "./records/latest-records.ts";

/** It holds passwords, so it goes only through the pipe to the run's process. */
export interface RunOrder {
  compiled: CompiledJob;
  /** What `compiled` was made from. It is kept with the saved batches. */
  origin: BatchOrigin;
  /** Plain data only. */
  options: RunOptions;
  dir: string;
  /** Tells this run from any other whose state it may have been given. */
  runKey: string;
  keepOutput: boolean;
  maxOutputBytes: number;
  /** What the run's history has counted already. */
  counted: Counts;
  batchDeadlineMs: number;
  isPaused?: boolean;
}

/** What the server can ask of a run's process. */
export interface RunRequests {
  /** The ids of the batches in memory, after saving the batch `save` to the run's folder. */
  retained(save: number | null): number[];
  reconfigure(settings: Partial<ExecutionSettings>): ExecutionSettings;
  changeGenerator(change: GeneratorChange & { stream: string }): Promise<void>;
  addQuery(text: string): Promise<QueryDescription[]>;
  removeQuery(name: string): Promise<void>;
  /** Null if its query has been removed. */
  relation(question: { output: string; page: Page }): RelationRows | null;
  latest(tails: TailName[]): Latest;
  browse(question: { table: string; query: TableQuery }): Promise<TablePage>;
  /** A retained batch, without saving it. */
  batchBytes(id: number): Uint8Array | null;
  /** For ad hoc SQL. */
  cut(wanted: Wanted): Promise<EncodedCut>;
  /** Writes the tables as they are now to the run's folder. */
  saveTables(nothing: null): Promise<void>;
  saveDeadLetters(sink: string): Promise<void>;
  snapshot(nothing: null): Promise<void>;
  backup(folder: string): Promise<void>;
  resend(range: { sink: string; from: number; to: number }): Promise<void>;
  /** Each gives the number of rows. */
  resendDeadLetters(sink: string): Promise<number>;
  discardDeadLetters(sink: string): Promise<number>;
}

export type ToRun =
  | { kind: "start"; order: RunOrder }
  | { kind: "stop"; willGoOn: boolean }
  | { kind: "pause"; isPaused: boolean }
  /** Answers the oldest `sync`. */
  | { kind: "synced" }
  | { kind: "link"; message: unknown }
  | { kind: "request"; id: number; name: keyof RunRequests; argument: unknown };

export type FromRun =
  | { kind: "built"; description: JobDescription }
  | { kind: "opened"; mark: Mark }
  | { kind: "started" }
  /** Just before `started`, and again whenever its queries change. */
  | { kind: "described"; description: JobDescription }
  | { kind: "report"; report: Report }
  /** A snapshot waits to hear that the reports so far are stored. */
  | { kind: "sync" }
  | { kind: "link"; message: unknown }
  | { kind: "answer"; id: number; answer: Answer }
  /** What the output at this position in the description holds at the end. */
  | { kind: "relation"; output: number; contents: RelationRows }
  /** No more job code will run. What is left is to write the results. */
  | { kind: "saving"; inputEnded: boolean }
  | { kind: "ended"; failure: Failure | null };

/** How much of a run's reports its state accounts for. */
export interface Mark {
  /** In the order of the job's description. */
  outputRows: number[];
  problems: number;
  /** The id of the last batch, or 0. */
  batch: number;
}

/** A run's state, and what is new since its last report. Its size is bounded however fast the job goes. */
export interface Report {
  totals: RunTotals;
  progress: number | null;
  settings: ExecutionSettings;
  health: RunHealth;
  flow: FlowReport | null;
  /** In ascending order. */
  batches: BatchRecord[];
  /** The history needs only every `stride`th batch, counting from the first. */
  stride: number;
  /** In the order of the job's description. */
  outputs: { total: number; rows: OutputRow[] }[];
  problems: Problem[];
  spans: Span[];
  latest: LatestFigures;
  /** Null if there is no news of them. */
  queries: QueryState | null;
}
