/**
 * Squares what a destination says it has with what the data directory remembers.
 *
 * A sink is given only rows that are durable in the outbox, and the outbox is never cut back. So after any crash the
 * outbox reaches at least as far as every sink, however old the snapshot. A sink that is further on than that had its
 * rows from a future that this data directory doesn't know: the job was restored, or its directory is an old copy.
 */
import { randomBytes } from "node:crypto";
import type { SinkSettings } from "@millrace/shared";
import type { SinkPosition } from "../connector.ts";
import { SinkError } from "../sinks/sink-error.ts";
import type { DeadLetterStore } from "./dead-letters.ts";
import type { SinkRecord } from "./records.ts";

export interface Opening {
  readonly found: SinkPosition;
  readonly knowsPosition: boolean;
  /** The most rows that it can have had from here. */
  readonly ceiling: number;
  /** The oldest row of the outbox. */
  readonly oldest: number;
  readonly whenAhead: SinkSettings["whenAhead"];
}

const WAYS_ON =
  "Set when-ahead=skip if the job will get the same input again, so that rows which the sink has are passed over, " +
  "or when-ahead=append to deliver all that comes as new rows";

/** Brings the record up to date. False if the sink must be made anew, under the record's new id. */
export function reconcile(record: SinkRecord, letters: DeadLetterStore, opening: Opening): boolean {
  const { found, ceiling, oldest, whenAhead } = opening;
  const { rows, resent = 0, holds = rows } = found;
  const isAhead = rows > ceiling || holds > ceiling + letters.length || resent > letters.record.count;
  if (isAhead || (record.isRestored && !opening.knowsPosition)) {
    if (whenAhead === "append") {
      record.jobId = `${record.jobId.split("+")[0]}+${randomBytes(4).toString("hex")}`;
      // Up to the ceiling, the rows that it has are the job's own.
      record.next = Math.max(record.next, Math.min(Math.max(rows, holds), ceiling));
      record.confirmed = { rows: record.next };
      record.letters.doubt = null;
      Object.assign(record, { isNew: true, isRestored: false });
      return false;
    }
    if (whenAhead !== "skip") {
      const finding = isAhead
        ? `it is ahead of the job: it has had ${Math.max(rows, holds)} rows, and the job has sent it at most ${ceiling}. The job was restored from a backup, or something else has written there`
        : "the job was restored from a backup, and this sink can't tell whether it is ahead of it";
      throw new SinkError("conflict", `${finding}. ${WAYS_ON}`);
    }
  }
  const isBehind = rows < record.confirmed.rows;
  if (isBehind && rows < oldest && !record.isNew) {
    const finding = `it has lost the rows from ${rows} on, and the outbox goes back only to row ${oldest}`;
    throw new SinkError("setup", `${finding}. To go on without them, drop the sink and add it under another name`);
  }
  letters.settleDoubt(rows);
  letters.resolveBefore(resent);
  record.next = isBehind && rows >= oldest ? rows : Math.max(record.next, rows);
  record.confirmed = { rows, bookmark: found.bookmark };
  Object.assign(record, { isNew: false, isRestored: false, ceiling: null });
  return true;
}
