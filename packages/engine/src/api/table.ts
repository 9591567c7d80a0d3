import type { Row, Schema } from "../columns/column-type.ts";
import type { Renamable } from "./renaming.ts";
import type { Stream } from "./stream.ts";

/** The names of a schema's columns that can hold a time. */
export type TimeColumn<S extends Schema, Time = number> = {
  [Name in keyof S & string]: S[Name]["inferred"]["value"] extends Time ? Name : never;
}[keyof S & string];

/** The names of a schema's columns that can decide a partition. */
export type PartitionColumn<S extends Schema> = {
  [Name in keyof S & string]: S[Name]["inferred"]["value"] extends string | number | bigint ? Name : never;
}[keyof S & string];

export interface TableOptions<K extends Schema, C extends Schema> extends Renamable {
  /** One or more int, bigint or text fields. */
  readonly key: K;
  /** The other columns: any type but list and struct. */
  readonly columns: C;
  /**
   * An int or timestamp column with the time at which each row is deleted: before the events of that instant, in
   * key order. Null means never. A time that has already come when it is written means the next instant.
   */
  readonly expires?: NoInfer<TimeColumn<C, number | null>>;
  /**
   * In a partitioned job, the key field that decides each row's partition. A transaction that reaches a row outside its
   * event's partition aborts. A table without it is whole in every partition, and can only be read.
   */
  readonly partitionBy?: NoInfer<PartitionColumn<K>>;
}

/** Shared state that transactions read and write. It grows as needed, and can be loaded from a file. */
export interface Table<K extends Schema = Schema, C extends Schema = Schema> {
  readonly name: string;
  /** Carries the type arguments; it has no value at run time. */
  readonly inferred: { key: K; columns: C };
  /**
   * The rows that expire, with their keys, in a table that declares `expires`. One `transact` may be called on this
   * stream itself: it commits together with the deletion, so if it aborts, the row stays until its time is changed.
   */
  readonly expired: Stream<Readonly<Row<K> & Row<C>>>;
}
