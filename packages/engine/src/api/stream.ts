import type { ColumnType, NewRow, Row, Schema } from "../columns/column-type.ts";
import type { Duration } from "../columns/duration.ts";
import type { Draw } from "../generators/draw.ts";
import type { Aborted } from "../user-code/abort.ts";
import type { Invocation, Invoked } from "./invocation.ts";
import type { EventContext, Handles, HandleValues, Operations } from "./operations.ts";
import type { QueryOptions } from "./query.ts";
import type { Renamable } from "./renaming.ts";

/** How a transaction ended. */
export type Outcome<V = unknown, Prepared = unknown> =
  | {
      readonly committed: true;
      /** The operations' results, under the names that `access` gave them. */
      readonly values: V;
      /** What `preprocess` returned; without one, the event. */
      readonly prepared: Prepared;
      /** True if dedupe found this event a repeat, so that this is the first event's outcome. */
      readonly duplicate: boolean;
    }
  | {
      readonly committed: false;
      /** The name of the first operation that failed, such as `debit` or `lines[2].cost`. */
      readonly failed: string;
      /** What was given to `abort`, or the message of what was thrown. */
      readonly reason: string;
      /** The second argument of `abort`. */
      readonly data: unknown;
      /** True if dedupe found this event a repeat, so that this is the first event's outcome. */
      readonly duplicate: boolean;
    };

/** What a transact operator emits unless it declares an `output`. */
export type DefaultOutput = { committed: ColumnType<boolean, false>; reason: ColumnType<string | null, true> };

/** A transaction for each event, in three steps. */
export interface Transaction<Event, Prepared, H, Output extends Schema> extends Renamable {
  /** Derives what the operations need; they get its result in place of the event. It may abort. */
  readonly preprocess?: (event: Event, context: EventContext) => Prepared;
  /** Declares the operations and names them by the object that it returns. It runs once, when the job is built. */
  readonly access: (op: Operations<Exclude<Prepared, Aborted>>) => H;
  /** The columns that `postprocess` returns. Default: `committed` and `reason`. */
  readonly output?: Output;
  /** Makes the output row, or null for none, once the transaction has committed or aborted. */
  readonly postprocess?: (
    event: Event,
    outcome: NoInfer<Outcome<HandleValues<H>, Exclude<Prepared, Aborted>>>,
    context: EventContext,
  ) => NewRow<NoInfer<Output>> | null;
}

/** Events that can trigger transactions. */
export interface Transactable<Event> {
  /**
   * Runs an ACID transaction on the job's tables for each event. Under every strategy, state and output are as if
   * the transactions had run one at a time, in the order of their events.
   */
  transact<H extends Handles | void, Output extends Schema = DefaultOutput, Prepared = Event>(
    name: string,
    transaction: Transaction<Event, Prepared, H, Output>,
  ): Stream<Readonly<Row<Output>>>;
}

/** Events in time order. Any number of operators can read one stream. */
export interface Stream<Event> extends Transactable<Event> {
  /** Turns each event into a row with these columns. */
  map<S extends Schema>(
    columns: S,
    transform: (event: Event, context: EventContext) => NewRow<NoInfer<S>>,
  ): Stream<Readonly<Row<S>>>;

  /** Keeps the events for which the predicate holds. */
  filter(predicate: (event: Event, context: EventContext) => boolean): Stream<Event>;

  /** Turns each event into any number of rows with these columns. They keep its timestamp. */
  flatMap<S extends Schema>(
    columns: S,
    transform: (event: Event, context: EventContext) => Iterable<NewRow<NoInfer<S>>>,
  ): Stream<Readonly<Row<S>>>;

  /** Merges streams that have the same columns, in time order. */
  union(...others: Stream<Event>[]): Stream<Event>;

  /**
   * Makes the transaction that follows idempotent. An event whose key was first seen at most `within` earlier
   * changes nothing and gets that first event's outcome, an abort included.
   */
  dedupe(key: (event: Event) => string | number | bigint, within: Duration): Transactable<Event>;

  /**
   * Calls a database or an async function for each event. The result, or the error, comes beside the event and keeps
   * its timestamp. Calls overlap, and results keep their events' order under every scheme but `atsi`.
   *
   * @example
   * orders.invoke("price", { sql: "SELECT cents FROM prices WHERE sku = :sku", row: { cents: t.int } });
   */
  invoke<
    One extends Schema | undefined = undefined,
    Many extends Schema | undefined = undefined,
    Prefix extends string = "",
  >(
    name: string,
    invocation: Invocation<Event, One, Many, Prefix>,
  ): Stream<Invoked<Event, One, Many, Prefix>>;

  /** Like `j.query`, and the text can read this stream as `input`. */
  query<S extends Schema>(name: string, columns: S, text: string, options?: QueryOptions): Stream<Readonly<Row<S>>>;

  /**
   * Answers each event that is posted over HTTP with the row of this stream that stems from it; after `flatMap`, with an
   * array of them. Each input stream can have one reply. Under any other input it does nothing.
   *
   * @example
   * payments.transact("pay", pay).reply().output("results");
   */
  reply(): Stream<Event>;

  /** Makes this stream a result of the job, under this name. */
  output(name: string, options?: Renamable): void;
}

export interface GeneratorOptions<Settings extends Schema> {
  /** How many events it makes unless the run says otherwise. */
  readonly events: number;
  /** What a run can vary, such as skew. Each needs a default. */
  readonly settings?: Settings;
}

/** A stream that enters the job from outside. A run binds it to a file, standard input or a generator. */
export interface InputStream<S extends Schema> extends Stream<Readonly<Row<S>>> {
  /**
   * Declares a seeded source of made-up events. The first one feeds the stream in a run that is given no input.
   * Timestamps may fall out of order only within the stream's slack.
   */
  generator<Settings extends Schema = Record<never, never>>(
    name: string,
    options: GeneratorOptions<Settings>,
    make: (draw: Draw, settings: Readonly<Row<Settings>>) => NewRow<S>,
  ): this;
}
