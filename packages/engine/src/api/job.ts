import type { Row, Schema } from "../columns/column-type.ts";
import type { Duration } from "../columns/duration.ts";
import { checkPartitionCount } from "../plan/partitioning.ts";
import type { Sql, SqlValues } from "./invocation.ts";
import type { QueryOptions } from "./query.ts";
import type { Renamable } from "./renaming.ts";
import type { InputStream, Stream } from "./stream.ts";
import type { PartitionColumn, Table, TableOptions, TimeColumn } from "./table.ts";

export interface StreamOptions<S extends Schema> extends Renamable {
  /**
   * The int or timestamp column with each event's time. Without one, a file's records get their number and live
   * events their time of arrival.
   */
  readonly time?: TimeColumn<S>;
  /** How far out of order live input may be. Older events are set aside as late. Default: 0. */
  readonly slack?: Duration;
  /** In a partitioned job, the int, bigint, text or enum column that decides each event's partition. */
  readonly partitionBy?: PartitionColumn<S>;
}

/** Declares a job's streams and tables. Events with equal timestamps run in the order of their streams' declarations. */
export interface JobBuilder {
  /** Declares an input stream. */
  stream<S extends Schema>(name: string, columns: S, options?: StreamOptions<NoInfer<S>>): InputStream<S>;

  /** Declares a table. */
  table<K extends Schema, C extends Schema>(name: string, options: TableOptions<K, C>): Table<K, C>;

  /** An event at each multiple of `every` in event time, from the job's first timestamp to its last. */
  ticks(every: Duration): Stream<{ readonly time: number }>;

  /**
   * Declares a continuous query in CQL, whose result has these columns. It reads by name the streams, tables, transact
   * and invoke operators and queries that are declared before it, and `:name` is a job parameter.
   *
   * @example
   * j.query("busy", { page: t.text, views: t.int },
   *   "Select Istream(page, Count(*) As views) From views [Range 1 Minute] Group By page Having Count(*) > :limit");
   */
  query<S extends Schema>(name: string, columns: S, text: string, options?: QueryOptions): Stream<Readonly<Row<S>>>;

  /**
   * Runs SQL in the database of `invoke` before the first event, as one transaction: to create and fill tables, say.
   * `values` are bound to `:name`.
   */
  prepareDatabase(sql: Sql, values?: SqlValues): void;
}

export interface JobOptions<Params extends Schema> {
  /** Values that a run can set, as with `--set NAME=VALUE`. One without a default must be set. */
  readonly params?: Params;
  /**
   * Splits events and rows into this many partitions, from 1 to 1,024, which can run on different machines. Each stream
   * then needs `partitionBy` and `time`, and each table that is written `partitionBy`. The count can't change later.
   */
  readonly partitions?: number;
}

/** A job, ready to be built. Make one with {@link job} and export it as the file's default. */
export class Job {
  /** @internal */
  constructor(
    readonly name: string,
    /** @internal */
    readonly params: Schema,
    /** @internal */
    readonly build: (j: JobBuilder, params: Readonly<Record<string, unknown>>) => void,
    /** @internal */
    readonly partitions?: number,
  ) {}
}

/**
 * Defines a job. `build` declares its streams, tables and operators; it runs once on each thread.
 *
 * @example
 * export default job("counter", (j) => {
 *   const counts = j.table("counts", { key: { page: t.text }, columns: { views: t.int.default(0) } });
 *   j.stream("views", { page: t.text })
 *     .transact("count", { access: (op) => ({ views: op.modify(counts, (e) => e.page, (row) => ++row.views) }) })
 *     .output("results");
 * });
 */
export function job(name: string, build: (j: JobBuilder) => void): Job;
/** Defines a job with parameters or partitions. `build` declares its streams, tables and operators; it runs once on each thread. */
export function job<Params extends Schema = Record<never, never>>(
  name: string,
  options: JobOptions<Params>,
  build: (j: JobBuilder, params: Readonly<Row<Params>>) => void,
): Job;
export function job(name: string, second: JobOptions<Schema> | Job["build"], third?: Job["build"]): Job {
  const [options, build] = typeof second === "function" ? [{}, second] : [second, third];
  if (typeof name !== "string" || typeof build !== "function") {
    throw new TypeError('A job needs a name and a function: job("name", (j) => { … })');
  }
  return new Job(name, options.params ?? {}, build, checkPartitionCount(options.partitions));
}
