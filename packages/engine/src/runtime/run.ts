import type {
  DurabilityStatus,
  ExecutionSettings,
  GeneratorChange,
  InvocationRecord,
  JobDescription,
  MemoryStatus,
  OperatorAborts,
  OperatorMetrics,
  QueryDescription,
  RunTotals,
  SourceStatus,
  TablePage,
  TableQuery,
} from "@millrace/shared";
import type { Field } from "../columns/field.ts";
import type { Rows } from "../columns/rows.ts";
import type { RunArchives } from "./archives/archive-options.ts";
import type { Cut, Wanted } from "./cuts/cut.ts";
import type { LookupAnswer, PointWrite, Post, PostAnswer, WriteAnswer } from "./posts/answers.ts";
import type { RunSinks } from "./sinks/sink-options.ts";

export interface TableRow {
  readonly key: readonly unknown[];
  readonly row: Readonly<Record<string, unknown>>;
}

export interface TableContents {
  readonly name: string;
  readonly keyFields: readonly Field[];
  readonly fields: readonly Field[];
  readonly rowCount: number;
  readonly sizeBytes: number;
  /** The existing rows in key order. Consume it before the run goes on. */
  rows(): Iterable<TableRow>;
}

/** The batches that a run keeps for inspection. */
export interface RetainedBatches {
  /** In ascending order. */
  ids(): number[];
  /** A batch's input and before-images in a versioned form that can be stored and given to `inspectBatch`. */
  serialize(id: number): Uint8Array | null;
}

/** A relation query's rows as of the last instant that it has reported. */
export interface RelationContents {
  readonly fields: readonly Field[];
  readonly rows: Rows;
}

/** A run's continuous queries. Names ignore case. */
export interface RunQueries {
  list(): QueryDescription[];
  /** The operators of the shared plan, each after those that it reads. */
  operators(): OperatorMetrics[];
  /**
   * Adds the views and queries of a CQL text to the running job; each query becomes an output. It sees the streams from
   * the next instant on, and the tables in full. Rejects with a JobError whose locations are in the file `query`, or
   * with a UsageError if the job's input has ended.
   */
  register(text: string): Promise<QueryDescription[]>;
  /** Ends a query's output at once, and frees what no other query needs. Rejects with a UsageError if it can't. */
  deregister(name: string): Promise<void>;
  /** Throws a UsageError unless this names a relation query. */
  contents(name: string): RelationContents;
}

/** A job that is running, or has run. */
export interface Run {
  /** Resolves once the state is loaded or restored, before any output. Rejects as `finished` does if it can't be. */
  readonly started: Promise<void>;
  /** Settles when the input has ended or `stop` has taken effect, and the threads are gone. Rejects if the job fails. */
  readonly finished: Promise<RunTotals>;
  readonly settings: ExecutionSettings;
  readonly retained: RetainedBatches;
  readonly queries: RunQueries;
  readonly sinks: RunSinks;
  readonly archives: RunArchives;
  /** The job as it is now: its outputs, topology and warnings follow the queries that are registered. */
  describe(): JobDescription;
  totals(): RunTotals;
  /** The aborted transactions of its totals, by operator and reason. */
  aborts(): OperatorAborts[];
  /** The latest record of each invoke operator. */
  invocations(): InvocationRecord[];
  /** The share of the input that has been read, or null if its size is unknown. */
  progress(): number | null;
  /** The tables by name, as of the last committed batch. */
  tables(): TableContents[];
  /** Some of a table's rows, found while the job goes on. Rejects with a UsageError if there is no such table. */
  browse(table: string, query: TableQuery): Promise<TablePage>;
  /** What a `SqlEngine` reads: copies of the wanted tables and relations, and each archive's extent, at one batch. */
  cut(wanted: Wanted): Promise<Cut>;
  /** Resolves once the events are durable and, if their stream has a `reply`, processed. The stream's input must be `http`. */
  post(stream: string, post: Post): Promise<PostAnswer>;
  /** Like `post`, for line protocol. Each point goes to the stream that its measurement names. */
  writePoints(write: PointWrite): Promise<WriteAnswer>;
  /** A committed row, by its key's fields as a user types them. It reflects every post that has been answered. */
  lookup(table: string, key: readonly string[]): Promise<LookupAnswer>;
  /** Takes effect between batches. Throws a UsageError for a bad value. */
  reconfigure(settings: Partial<ExecutionSettings>): void;
  /**
   * Changes a stream's generator from its next event on, and resolves once a restart would keep the change. Rejects
   * with a UsageError for a bad value.
   */
  changeGenerator(stream: string, change: GeneratorChange): Promise<void>;
  /** How far each stream's input has got. Empty until the run has started. */
  sources(): SourceStatus[];
  /** Null for a run without a data directory. */
  durability(): DurabilityStatus | null;
  memory(): MemoryStatus;
  /** A durable run that is held at its limit goes on, if its state is within the new one. */
  setMemoryLimit(limitBytes: number): void;
  readonly isPaused: boolean;
  /** Reads no input, and lets no idle time pass, until `resume`. What has been read goes on through the job. */
  pause(): void;
  resume(): void;
  /** Takes a snapshot now, and resolves once it counts. Rejects with a UsageError without a data directory. */
  snapshot(): Promise<void>;
  /** Copies the data directory into a new folder while the job runs. `restoreBackup` makes a data directory of it. */
  backup(folder: string): Promise<void>;
  /**
   * Stops reading input, and finishes what has been read. A durable run is suspended instead: its input hasn't ended,
   * time doesn't run out, and what waits for later events waits in its snapshot.
   */
  stop(): void;
  /** Fails the run at once with this error. Like a crash, it takes no snapshot. */
  abort(error: Error): void;
}
