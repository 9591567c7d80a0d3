import { concatRows, pickNumbers, pickRows } from "../../../columns/rows.ts";
import type { DecodedChunk } from "../../../formats/request.ts";
import type { Precision } from "../../../formats/influx/point-time.ts";

/** One stream's part of a write of line protocol, decoded already. Its lines count from 0. */
export interface PointsPost {
  /** Of the whole write. */
  readonly body: Uint8Array;
  readonly format: Precision;
  readonly idempotencyKey?: string;
  readonly chunk: DecodedChunk;
  readonly count: number;
  /** Other streams have taken the rest of its write, so it waits for as long as it must. */
  readonly isPart: boolean;
}

/** Writes that enter together, in time order. Agents often send series after series, which would make points late. */
export function joinPoints(
  parts: readonly { chunk: DecodedChunk; firstLine: number }[],
  timeIndex: number,
): DecodedChunk {
  const rows = concatRows(parts.map(({ chunk }) => chunk.rows));
  const lines = new Float64Array(rows.length);
  let row = 0;
  for (const { chunk, firstLine } of parts)
    for (let at = 0; at < chunk.rows.length; at++) lines[row++] = firstLine + chunk.lines[at];
  const rejected = parts.flatMap(({ chunk, firstLine }) =>
    chunk.rejected.map((record) => ({ ...record, line: firstLine + record.line })),
  );
  const order = timeIndex < 0 ? null : timeOrder(rows.columns[timeIndex] as Float64Array, rows.length);
  if (order === null) return { rows, lines, rejected, progress: null };
  return { rows: pickRows(rows, order), lines: pickNumbers(lines, order), rejected, progress: null };
}

/** Null if they are in order. Equal times keep theirs. */
function timeOrder(times: Float64Array, length: number): number[] | null {
  let at = 1;
  while (at < length && times[at - 1] <= times[at]) at++;
  if (at >= length) return null;
  const order: number[] = [];
  for (let row = 0; row < length; row++) order.push(row);
  return order.sort((a, b) => (times[a] < times[b] ? -1 : times[a] > times[b] ? 1 : 0));
}
