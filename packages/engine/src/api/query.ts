import type { Decimal } from "../columns/decimal.ts";
import type { Renamable } from "./renaming.ts";
import type { Stream } from "./stream.ts";

/** What can be bound to a `:name` in a query. A whole number is an INT, and any other a DOUBLE. */
export type QueryValue = boolean | number | bigint | string | Decimal;

export interface QueryOptions extends Renamable {
  /** More streams for the query to read, under these names. They hide the job's own of the same name. */
  readonly from?: Readonly<Record<string, Stream<unknown>>>;
  /** Values for `:name` in the text, besides the job's parameters. They are bound, and never read as CQL. */
  readonly values?: Readonly<Record<string, QueryValue>>;
}
