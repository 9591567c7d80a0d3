import type { Bookmark, Received } from "../../../connectors/connector.ts";
import type { Tuning } from "../entries.ts";
import type { Witness } from "../witness.ts";
import type { GeneratorTuner } from "./generator-tuner.ts";

/** Some records of an input, in the order in which they came. */
export interface Arrival extends Received {
  /** The share of the input read so far, where its size is known. */
  readonly progress?: number | null;
  /** When each row was due, for a paced source. Default: the moment at which they were read. */
  readonly dueMs?: Float64Array;
}

export type Arrivals = AsyncIterable<Arrival> | Iterable<Arrival>;

/** What tells one input from another, so that a position in one is never used in the other. */
export interface Identity {
  readonly identity: string;
  /** For a file: whatever else decides which of its records are rows and which are rejected. */
  readonly reading?: string;
}

/** A generator's logged events, up to the first `upTo` of the run, that were made under one tuning. */
export interface Stretch {
  readonly tuning: Tuning | undefined;
  readonly upTo: number;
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
  /** A live feed that gives again, from the first on, the records that an earlier run has read. */
  readonly restarts?: boolean;
  readonly witness?: Witness;
  /** Only a generator has one. */
  readonly tuner?: GeneratorTuner;
  /** Default: the label. `before` is what a resumed stream was last fed by. */
  identify?(before: Identity | null): Identity | Promise<Identity>;
  /** Starts after a bookmark of its own. A generator gives the `stretches` without waiting, and goes on as the last did. */
  read(after?: Bookmark, stretches?: readonly Stretch[]): Arrivals;
  /** Lets go of what it reads from, even while a read is waiting. */
  close?(): void | Promise<void>;
}

/** For a stream that is given no input. */
export const NO_FEED: Feed = { kind: "file", label: "no input", read: () => [] };
