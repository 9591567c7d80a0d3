import { sliceRows } from "../../../columns/rows.ts";
import type { Arrival, Arrivals, Feed } from "./feed.ts";

const PIECE_ROWS = 256;

/**
 * The feed in small arrivals. A stop finishes what has been read, and one read of a file can hold minutes of calls.
 * Live input stays as it is, since what a stop left of it couldn't be read again.
 */
export function inPieces(feed: Feed): Feed {
  return feed.kind === "live" ? feed : { ...feed, read: (...from) => piecesOf(feed.read(...from)) };
}

async function* piecesOf(arrivals: Arrivals): AsyncIterable<Arrival> {
  let progressBefore = 0;
  for await (const { rows, rejected, lines, progress, dueMs, bookmark } of arrivals) {
    for (let from = 0; from === 0 || from < rows.length; from += PIECE_ROWS) {
      const to = Math.min(from + PIECE_ROWS, rows.length);
      yield {
        rows: sliceRows(rows, from, to),
        rejected: from === 0 ? rejected : [],
        lines: lines && Array.prototype.slice.call(lines, from, to),
        progress:
          progress && to < rows.length ? progressBefore + ((progress - progressBefore) * to) / rows.length : progress,
        bookmark: to === rows.length ? bookmark : undefined,
        dueMs: dueMs?.subarray(from, to),
      };
    }
    progressBefore = progress ?? progressBefore;
  }
}
