import type { Received } from "../../connectors/connector.ts";

/** Some records of an input, in the order in which they came. */
export interface Arrival extends Received {
  /** The share of the input read so far, where its size is known. */
  readonly progress?: number | null;
  /** When each row was due, for a paced source. Default: the moment at which they were read. */
  readonly dueMs?: Float64Array;
}

/** One input, ready to be read. Every kind of source has this form. */
export interface Feed {
  /**
   * - `file`: in time order already, and without a time column its records are numbered.
   * - `generated`: numbered too, but may be out of order.
   * - `live`: may be out of order or fall silent, and without a time column its events get their time of arrival.
   */
  readonly kind: "file" | "generated" | "live";
  /** Names it in messages. */
  readonly label: string;
  readonly arrivals: AsyncIterable<Arrival> | Iterable<Arrival>;
  /** Lets go of what it reads from, even while a read is waiting. */
  close?(): void;
}
