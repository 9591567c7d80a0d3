import type {
  BatchRecord,
  ExecutionSettings,
  GeneratorInput,
  InvocationRecord,
  JobDescription,
  OperatorMetrics,
  Problem,
  QueryDescription,
  QueryRecord,
  RunTotals,
} from "@millrace/shared";
import type { StampedRows } from "../columns/batch.ts";
import type { Field } from "../columns/field.ts";
import type { Rows } from "../columns/rows.ts";
import type { ReadOptions } from "../formats/index.ts";
import type { RedeployOptions } from "./redeploy/redeploy-error.ts";

/** What feeds a stream, or fills a table before the streams start. */
export type Input =
  /** A regular file is sorted by time if need be; a pipe is live. `label` names it in messages. */
  | { kind: "file"; path: string; label?: string; options?: ReadOptions }
  /** Live input in any file format, such as standard input. */
  | { kind: "bytes"; bytes: AsyncIterable<Uint8Array>; label: string; options?: ReadOptions }
  /** Live input as arrays of objects that hold the job API's values. */
  | { kind: "events"; events: Iterable<readonly object[]> | AsyncIterable<readonly object[]> }
  /** Live input that is already in columns, as `generateRows` gives it. */
  | { kind: "rows"; rows: Iterable<Rows> | AsyncIterable<Rows> }
  | GeneratorInput;

/** The rows `from` up to `to` of one output. */
export interface OutputSlice {
  readonly output: string;
  readonly fields: readonly Field[];
  readonly rows: StampedRows;
  readonly from: number;
  readonly to: number;
}

/** What a committed transaction did to one row. */
export interface Change {
  readonly ts: number;
  /** Numbers the transactions of the operators that share this table, from 0. Aborts and duplicates count too. */
  readonly transaction: number;
  readonly table: string;
  readonly key: readonly unknown[];
  readonly before: Readonly<Record<string, unknown>> | null;
  readonly after: Readonly<Record<string, unknown>> | null;
}

export interface RunOptions {
  /** The job's parameters as a user types them. */
  params?: Readonly<Record<string, string>>;
  /**
   * By stream or table name, in any case. If no stream has an input, each stream's first generator feeds it; otherwise a stream
   * without an input is empty.
   */
  inputs?: Readonly<Record<string, Input>>;
  /** Defaults: `adaptive`, a thread for each core, batches of 10,240. */
  settings?: Partial<ExecutionSettings>;
  /** Overrides the slack of every stream. */
  slackMs?: number;
  /**
   * After this long without an event, a live stream's time moves on with the wall clock. Default: one second for a
   * stream whose timestamps follow the wall clock, and never for any other.
   */
  idleTimeoutMs?: number;
  /** No query will be registered, so a file's columns that none of the job's queries reads needn't be decoded. */
  fixedQueries?: boolean;
  /** The most operations in one transaction. Default: 100,000. */
  maxOperations?: number;
  /** The most memory for tables and the synopses of queries, past which the run fails. Default: half the machine's. */
  maxMemoryBytes?: number;
  /** For a data directory whose state was written by other code, or under other parameters. */
  redeploy?: RedeployOptions;
  /** Memory for batches that `inspectBatch` can open later. Default: 0, none are kept. */
  retainBytes?: number;
  /** For invoke operators: `postgres://…` or `sqlite:FILE`. Default: an embedded SQLite database that lasts for the run. */
  databaseUrl?: string;
  /** A simulated round trip, added to each call to SQLite. Default: 0. */
  roundTripMs?: number;
  /** Each simulated round trip is longer by a random part of this, so that replies overtake each other. Default: 0. */
  roundTripJitterMs?: number;
  /** The size of the pool of connections to PostgreSQL. Default: 8. */
  connections?: number;
  /**
   * Opens the id of each call that an invoke operator makes. A run with an earlier run's id is a replay of it: writes
   * that were made then give their stored results. Default: a random one.
   */
  runId?: string;
  /** How long the database keeps a write's id and result. Default: an hour, or a week if `runId` is given. */
  keepCallIdsMs?: number;
  /** For tests: seeds random delays that shake the thread schedule. */
  shakeSeed?: number;

  /** Output in its final order. While a returned promise is pending, no more comes and the job is pushed back. */
  onOutput?: (slices: readonly OutputSlice[]) => void | Promise<void>;
  onBatch?: (record: BatchRecord) => void;
  /** A record for each invoke operator, four times a second and once more at the end. */
  onInvocation?: (record: InvocationRecord) => void;
  /** While there are queries: four times a second, and once more at the end. */
  onQueries?: (record: QueryRecord) => void;
  onProblem?: (problem: Problem) => void;
  /** The feed of committed changes, in serial order. It costs nothing unless this is given. */
  onChange?: (change: Change) => void;
}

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
  /** Ends a query's output at once, and frees what no other query needs. Throws a UsageError if it can't. */
  deregister(name: string): void;
  /** Throws a UsageError unless this names a relation query. */
  contents(name: string): RelationContents;
}

/** A job that is running, or has run. */
export interface Run {
  /** Settles when the input has ended or `stop` has taken effect, and the threads are gone. Rejects if the job fails. */
  readonly finished: Promise<RunTotals>;
  readonly settings: ExecutionSettings;
  readonly retained: RetainedBatches;
  readonly queries: RunQueries;
  /** The job as it is now: its outputs, topology and warnings follow the queries that are registered. */
  describe(): JobDescription;
  totals(): RunTotals;
  /** The latest record of each invoke operator. */
  invocations(): InvocationRecord[];
  /** The share of the input that has been read, or null if its size is unknown. */
  progress(): number | null;
  /** The tables by name, as of the last committed batch. */
  tables(): TableContents[];
  /** Takes effect between batches. Throws a UsageError for a bad value. */
  reconfigure(settings: Partial<ExecutionSettings>): void;
  /** Stops reading input, and finishes what has been read. */
  stop(): void;
}
