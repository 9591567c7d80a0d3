import type { Json, NewRow, Row, Schema } from "../columns/column-type.ts";
import type { Decimal } from "../columns/decimal.ts";
import type { EventContext } from "./operations.ts";
import type { Renamable } from "./renaming.ts";

/** One SQL statement, or several that run as one transaction. `:name` stands for a value, which is always bound. */
export type Sql = string | readonly string[];

/** Values for `:name`. A Date is bound as a timestamp, and an array or object as JSON text. */
export type SqlValues = Readonly<Record<string, Json | bigint | Decimal | Date>>;

/** What an async function knows of its call. */
export interface CallContext extends EventContext {
  /** Names this call of this run, and is the same for each attempt. Use it as an idempotency key. */
  readonly id: string;
  /** Counts from 1. */
  readonly attempt: number;
  /** Aborted when the attempt times out or the job stops. */
  readonly signal: AbortSignal;
}

interface InvocationOptions<Event, One, Many, Prefix> extends Renamable {
  /** The columns of the first row of the result. They come beside the event's, and are null if there is no row. */
  readonly row?: One;
  /** The columns of each row of the result. All rows come as a list, in a column called `rows`. */
  readonly rows?: Many;
  /** Calls with the same key execute in the order of their events. Others overlap. */
  readonly key?: (event: Event, context: EventContext) => string | number | bigint;
  /** Goes before the name of each column that is added, where the event has one of that name already. */
  readonly prefix?: Prefix;
}

/** A transaction in the run's database for each event. */
export interface SqlInvocation<Event, One, Many, Prefix> extends InvocationOptions<Event, One, Many, Prefix> {
  /** `:name` is the event's column of that name. The result is the last statement's. */
  readonly sql: Sql;
  /** More values for `:name`. They take precedence over the event's columns. */
  readonly values?: (event: Event, context: EventContext) => SqlValues;
  /** Marks as a write what looks like a read, such as a SELECT of a function that writes. */
  readonly writes?: true;
  readonly call?: never;
}

type Returned<One, Many> = [Many] extends [Schema]
  ? readonly NewRow<Many>[]
  : [One] extends [Schema]
    ? NewRow<One> | null | undefined
    : unknown;

/** A call of an async function for each event. */
export interface FunctionInvocation<Event, One, Many, Prefix> extends InvocationOptions<Event, One, Many, Prefix> {
  /**
   * Runs at least once for each event. It is tried again after a time-out, a network error, or an error whose
   * `retryable` is true. Unlike a job's other functions, it may use the clock, random numbers and the network.
   */
  readonly call: (event: Event, context: CallContext) => PromiseLike<NoInfer<Returned<One, Many>>>;
  readonly sql?: never;
}

export type Invocation<Event, One = undefined, Many = undefined, Prefix = ""> =
  SqlInvocation<Event, One, Many, Prefix> | FunctionInvocation<Event, One, Many, Prefix>;

type ResultColumns<One, Many> = (One extends Schema ? { [Name in keyof One]: Row<One>[Name] | null } : unknown) &
  (Many extends Schema ? { rows: readonly Readonly<Row<Many>>[] | null } : unknown) & {
    /** How many rows the last statement returned or changed. Null if the call failed. */
    rowCount: number | null;
    /** Why the call failed. Null if it didn't. */
    error: string | null;
  };

type Prefixed<Columns, Prefix extends string> = {
  [Name in keyof Columns as `${Prefix}${Name & string}`]: Columns[Name];
};

/** An event with the result of its call beside it. */
export type Invoked<Event, One = undefined, Many = undefined, Prefix extends string = ""> = Readonly<
  Event & Prefixed<ResultColumns<One, Many>, Prefix>
>;
