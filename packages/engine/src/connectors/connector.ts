import type { RejectedRecord } from "@millrace/shared";
import type { StampedRows } from "../columns/batch.ts";
import type { Field } from "../columns/field.ts";
import type { Rows } from "../columns/rows.ts";
import type { Saved } from "../storage/saved.ts";

/** Where a source or sink has got to, in its own terms. Plain JSON, and a stored format. */
export type Bookmark = null | boolean | number | string | readonly Bookmark[] | { readonly [key: string]: Bookmark };

/** Some records of a live source, in the order in which they came. */
export interface Received {
  readonly rows: Rows;
  readonly rejected?: readonly RejectedRecord[];
  /** Each row's line or offset, for messages. */
  readonly lines?: ArrayLike<number>;
  /** The source's position just after these records. It is logged with them. */
  readonly bookmark?: Bookmark;
  /** A promise that no later event is older than this timestamp. It applies after the rows. */
  readonly heartbeat?: number;
  /** Logged with the records, for the input's witness. */
  readonly note?: Saved;
  /** Called once the job can no longer lose these records, in order. Never called on a replay. */
  readonly acknowledge?: () => void;
  /** Records that are known to wait at the source. While there are some, its silence doesn't move time on. */
  readonly backlog?: number;
  /** Why the source is out of reach for now. */
  readonly trouble?: string;
}

/** A live input. It reconnects by itself, and throws only what trying again can't mend. */
export interface Source {
  /** Names it in messages, so it holds no secret. */
  readonly label: string;
  /** A bookmark is given back only to a source with the same identity. Default: the label. */
  readonly identity?: string;
  /** Reads what comes after the bookmark. It is pulled only as fast as the job takes it. */
  read(after: Bookmark | undefined): AsyncIterable<Received>;
  /** Ends `read`, even while it waits. */
  close(): Promise<void>;
}

/** Consecutive committed rows of one output. */
export interface Delivery {
  readonly output: string;
  readonly fields: readonly Field[];
  readonly rows: StampedRows;
  /** The first row's number within its output, from 0. It is the same after any crash, and makes the row's id. */
  readonly first: number;
  /**
   * Set if these rows lie behind the sink's position, which they don't move: a range or dead letters that are sent
   * again. It is what the position's `resent` becomes once they are written.
   */
  readonly resent?: number;
}

/** How many of an output's rows have been delivered, and what the sink needs to go on from there. */
export interface SinkPosition {
  readonly rows: number;
  /** How many dead letters have been dealt with. A sink that is exactly once stores it beside `rows`. */
  readonly resent?: number;
  /** The destination seems to hold the rows up to this one, but wants them again to make sure. */
  readonly holds?: number;
  readonly bookmark?: Bookmark;
}

/** A destination for one output. Its caller retries: after any throw it closes the sink and opens it again. */
export interface Sink {
  /** Names it in messages, so it holds no secret. */
  readonly label: string;
  /** `open` tells what the destination really has. Otherwise nobody knows whether it is ahead of a restored job. */
  readonly knowsPosition?: boolean;
  /** It takes each row once, so a range can't be sent again. */
  readonly isExactlyOnce?: boolean;
  /** The most rows in one delivery. Default: 16,384. */
  readonly maxRows?: number;
  /** Given the position last stored here, gives the true one: a destination that keeps its own may know better. */
  open(stored: SinkPosition): Promise<SinkPosition>;
  /** Resolves once the destination can't lose the rows. Calls never overlap. */
  write(delivery: Delivery): Promise<Bookmark | undefined>;
  /** May be called while `open` or `write` waits, which should then end soon. */
  close(): Promise<void>;
}

/** What a sink is made for. `${jobId}:${output}:${row number}` is a row's stable id. */
export interface SinkTarget {
  /** The same for as long as the job's state lives, through restarts and redeploys. */
  readonly jobId: string;
  readonly output: string;
  readonly fields: readonly Field[];
  readonly isRelation: boolean;
}
