import type { LateEvent, RejectedRecord } from "@millrace/shared";
import type { Rows } from "../../columns/rows.ts";
import type { Saved } from "../../storage/saved.ts";

/**
 * Follows a live input's events into the job, for a source that answers its producers. It knows an event by its line,
 * and is told the same things on a replay. Its source refuses far-future events itself, so none is held as a suspect.
 */
export interface Witness {
  /** An arrival that has a note is durable and enters the job. Returns the rows to go on with. */
  enter(note: Saved, rows: Rows, watermark: number): Rows;
  setAside(line: number, problem: RejectedRecord | LateEvent): void;
  /** These events are about to be emitted, with order keys that count up from `firstOrder`. */
  ordered(lines: ArrayLike<number>, time: Float64Array, firstOrder: number): void;
}
