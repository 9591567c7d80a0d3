import { concatRows, sliceRows } from "../../columns/rows.ts";
import type { Count } from "./entries.ts";
import type { Arrival } from "./feeds/feed.ts";

/** The part of an arrival between two counts of its own records. */
export function partOf(arrival: Arrival, from: Count, to: Count = countOf(arrival)): Arrival {
  const { rows, rejected = [], lines, dueMs } = arrival;
  const [first, end] = [from.rows, to.rows].map((row) => Math.max(0, Math.min(row, rows.length)));
  const [firstRejected, endRejected] = [from.rejected, to.rejected].map((record) => Math.max(0, record));
  if (first === 0 && end === rows.length && firstRejected === 0 && endRejected >= rejected.length) return arrival;
  return {
    ...arrival,
    rows: sliceRows(rows, first, end),
    rejected: rejected.slice(firstRejected, endRejected),
    lines: lines && Array.prototype.slice.call(lines, first, end),
    dueMs: dueMs?.subarray(first, end),
  };
}

export const NO_RECORDS: Count = { rows: 0, rejected: 0 };

export function countOf({ rows, rejected }: Arrival): Count {
  return { rows: rows.length, rejected: rejected?.length ?? 0 };
}

function plus(a: Count, b: Count): Count {
  return { rows: a.rows + b.rows, rejected: a.rejected + b.rejected };
}

export function minus(a: Count, b: Count): Count {
  return { rows: a.rows - b.rows, rejected: a.rejected - b.rejected };
}

export function covers(a: Count, b: Count): boolean {
  return a.rows >= b.rows && a.rejected >= b.rejected;
}

/** The records of a file or generator that have been read, and wait for their position to be durable. */
export class RecordsAhead {
  /** The count up to their end. */
  end: Count;
  private parts: Arrival[] = [];

  constructor(private start: Count) {
    this.end = start;
  }

  get length(): number {
    return this.parts.length;
  }

  add(arrival: Arrival): void {
    this.parts.push(arrival);
    this.end = plus(this.end, countOf(arrival));
  }

  /** A replay may find the input cut otherwise than it was, and then a position lies inside an arrival. */
  takeUpTo(position: Count): Arrival {
    let wanted = minus(position, this.start);
    this.start = position;
    const taken: Arrival[] = [];
    const left: Arrival[] = [];
    for (const part of this.parts) {
      const count = countOf(part);
      if (wanted.rows > 0 || wanted.rejected > 0) taken.push(partOf(part, NO_RECORDS, wanted));
      if (!covers(wanted, count)) left.push(partOf(part, wanted));
      wanted = { rows: Math.max(0, wanted.rows - count.rows), rejected: Math.max(0, wanted.rejected - count.rejected) };
    }
    this.parts = left;
    if (taken.length === 1) return taken[0];
    return {
      rows: concatRows(taken.map(({ rows }) => rows)),
      rejected: taken.flatMap(({ rejected = [] }) => rejected),
      lines: taken.flatMap(({ rows, lines }) => Array.from({ length: rows.length }, (_, row) => lines?.[row] ?? 0)),
      progress: taken.at(-1)?.progress,
    };
  }
}
