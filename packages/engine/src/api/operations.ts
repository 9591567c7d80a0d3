import type { NewRow, Row, Schema } from "../columns/column-type.ts";
import type { Duration } from "../columns/duration.ts";
import type { Aborted } from "../user-code/abort.ts";
import type { Table } from "./table.ts";

/** Stands for an operation's future result. Pass it to `using`, or return it from `access` to name it. */
export interface Handle<Value = unknown> {
  /** Carries the type argument; it has no value at run time. */
  readonly inferred: { value: Value };
}

/** Handles by name. */
export type Handles = Readonly<Record<string, Handle>>;

/** The results that a set of handles stands for. */
export type HandleValues<H> = { readonly [Name in keyof H]: H[Name] extends Handle<infer Value> ? Value : never } & {};

/** What every function of a transaction can know. */
export interface EventContext {
  /** The event's timestamp. */
  readonly time: number;
  /** Names this transaction, and no other of the job. It is the same on replay. A partitioned job can't read it. */
  readonly id: string;
}

/** What an operation on a row can know. */
export interface RowContext extends EventContext {
  /** False if the row is missing, so that it shows the columns' defaults. */
  readonly exists: boolean;
}

/** What the operations inside `each` can know. */
export interface ItemContext<Item> {
  /** The current item of the list. */
  readonly item: Item;
  /** Its position, from 0. */
  readonly index: number;
}

/** What one committed transaction left under a key. */
export interface RowVersion<R> {
  /** That transaction's timestamp. */
  readonly time: number;
  /** Null if it deleted the row. */
  readonly row: R | null;
}

type IsUnion<T, Whole = T> = T extends unknown ? ([Whole] extends [T] ? false : true) : never;

/** A key of one field is that field's value; a key of several is an object. */
export type Key<K extends Schema> = IsUnion<keyof K> extends false ? Row<K>[keyof K] : Readonly<Row<K>>;

/**
 * Which row an operation is on: a function of the event, or `{ computed }` where the key comes from the results in
 * `using`. A computed key is a barrier: no other operation on that table runs beside it.
 */
export type KeyOf<Event, Item, Used, K extends Schema> =
  | ((event: Event, context: EventContext & Item) => Key<K>)
  | { readonly computed: (event: Event, context: EventContext & Item & Used) => Key<K> };

type Result<Value, Skipped> = Handle<Exclude<Value, Aborted> | Skipped>;

/**
 * Declares a transaction's operations. They take effect in the order of the calls, and a later one sees an earlier
 * one's writes.
 *
 * Every function given here must be pure: it may run more than once, on any thread. Rows, events and contexts are
 * cursors that are valid only during the call; one that is returned is copied.
 */
export interface RowOperations<Event, Item = unknown, Used = unknown, Skipped = never> {
  /**
   * Reads a row. The result is what `compute` returns, or a copy of the row. A missing row shows the columns'
   * defaults and isn't created; reading a column of it that has no default aborts, so check `context.exists`.
   */
  read<K extends Schema, C extends Schema, Value = Readonly<Row<C>>>(
    table: Table<K, C>,
    key: KeyOf<Event, Item, Used, NoInfer<K>>,
    compute?: (row: Readonly<Row<C>>, event: Event, context: RowContext & Item & Used) => Value,
  ): Result<Value, Skipped>;

  /** Creates or replaces a row with the one that `compute` returns. Columns left out take their defaults. */
  write<K extends Schema, C extends Schema>(
    table: Table<K, C>,
    key: KeyOf<Event, Item, Used, NoInfer<K>>,
    compute: (event: Event, context: RowContext & Item & Used) => NewRow<NoInfer<C>> | Aborted,
  ): Handle<undefined>;

  /**
   * Changes a row by assigning to its columns; the result is what `change` returns. A missing row starts from the
   * columns' defaults, and aborts the transaction if one has none. Before it touches such a row, `change` can check
   * `context.exists` and abort with a reason of its own.
   */
  modify<K extends Schema, C extends Schema, Value>(
    table: Table<K, C>,
    key: KeyOf<Event, Item, Used, NoInfer<K>>,
    change: (row: Row<C>, event: Event, context: RowContext & Item & Used) => Value,
  ): Result<Value, Skipped>;

  /** Deletes a row if there is one. The result is what `compute` makes of the row first, or whether it existed. */
  delete<K extends Schema, C extends Schema, Value = boolean>(
    table: Table<K, C>,
    key: KeyOf<Event, Item, Used, NoInfer<K>>,
    compute?: (row: Readonly<Row<C>>, event: Event, context: RowContext & Item & Used) => Value,
  ): Result<Value, Skipped>;

  /**
   * Reads a key's recent past: a version for each earlier committed transaction that wrote it at most `length`
   * before this event, oldest first. The result is what `compute` returns.
   */
  window<K extends Schema, C extends Schema, Value>(
    table: Table<K, C>,
    key: KeyOf<Event, Item, Used, NoInfer<K>>,
    length: Duration,
    compute: (
      versions: readonly RowVersion<Readonly<Row<C>>>[],
      event: Event,
      context: EventContext & Item & Used,
    ) => Value,
  ): Result<Value, Skipped>;

  /** Operations declared through this see these earlier results in their context, under the same names. */
  using<H extends Handles>(
    handles: H,
  ): this extends { each: unknown }
    ? Operations<Event, Used & HandleValues<H>, Skipped>
    : RowOperations<Event, Item, Used & HandleValues<H>, Skipped>;

  /**
   * Operations declared through this apply only when the predicate holds; otherwise their result is undefined.
   * After `using`, the predicate sees those results. Before it, it is settled from the event alone, which is cheaper.
   */
  when(
    predicate: (event: Event, context: EventContext & Item & Used) => boolean,
  ): this extends { each: unknown } ? Operations<Event, Used, undefined> : RowOperations<Event, Item, Used, undefined>;
}

/** Words the compiler's error for a list that is taken from a result. */
type Unavailable<Used> = {
  readonly [Name in keyof Used]: { "The list of each must come from the event, not from a result": never };
};

/** The operations that `access` can declare. */
export interface Operations<Event, Used = unknown, Skipped = never> extends RowOperations<
  Event,
  unknown,
  Used,
  Skipped
> {
  /**
   * Repeats operations for each item of a list, item by item. The result is a list with, for each item, the results
   * that `declare` names. A `when` that rules the list out leaves it empty. Lists don't nest.
   *
   * The list comes from the event alone, since a transaction's operations must be known before it runs.
   */
  each<Item, H extends Handles | void>(
    list: (event: Event, context: EventContext & Unavailable<Used>) => readonly Item[],
    declare: (op: RowOperations<Event, ItemContext<Item>, Used>) => H,
  ): Handle<readonly HandleValues<H>[]>;
}
