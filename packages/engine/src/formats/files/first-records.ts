import { sliceRows } from "../../columns/rows.ts";
import type { DecodedChunk } from "../request.ts";

/** Ends a pass over a file at its `count`th record, rejected ones included. */
export async function* firstRecords(chunks: AsyncIterable<DecodedChunk>, count: number): AsyncGenerator<DecodedChunk> {
  let left = count;
  for await (const chunk of chunks) {
    const size = chunk.rows.length + chunk.rejected.length;
    yield size <= left ? chunk : headOf(chunk, left);
    if ((left -= size) <= 0) return;
  }
}

function headOf({ rows, lines, rejected, progress }: DecodedChunk, count: number): DecodedChunk {
  let [good, bad] = [0, 0];
  while (good + bad < count) {
    if (good < rows.length && lines[good] <= (rejected[bad]?.line ?? Infinity)) good++;
    else bad++;
  }
  const headLines = Float64Array.from({ length: good }, (_, at) => lines[at]);
  return { rows: sliceRows(rows, 0, good), lines: headLines, rejected: rejected.slice(0, bad), progress };
}
