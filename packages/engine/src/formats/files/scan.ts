import type { Decoder } from "../decoder.ts";
import type { DecodedChunk } from "../request.ts";
import type { InputFile } from "./input-file.ts";
import type { SizedChunk } from "./sort-by-time.ts";

/** What a first pass learns about a file, or a part of one. */
export interface Scan {
  readonly inOrder: boolean;
  readonly firstTime: number;
  readonly lastTime: number;
  readonly rowCount: number;
  /** All of it, if the file fits in memory. That saves the second pass. */
  readonly chunks: SizedChunk[] | null;
}

/** Gives a decoder's chunks their size in memory, and the file's progress. */
export async function* measured(
  chunks: AsyncIterable<DecodedChunk>,
  decoder: Decoder,
  file: InputFile,
): AsyncGenerator<SizedChunk> {
  let countedBytes = 0;
  for await (const chunk of chunks) {
    const { rows, rejected } = chunk;
    // An estimate: the text itself, eight bytes a value, and an object for each rejection.
    const { boxedBytes } = decoder.builder;
    const valueBytes = 8 * rows.length * (rows.columns.length - decoder.target.unread.length + 1);
    const sizeBytes = rejected.reduce((sum, { raw }) => sum + 200 + raw.length, boxedBytes - countedBytes + valueBytes);
    countedBytes = boxedBytes;
    yield { chunk: { ...chunk, progress: file.progress }, sizeBytes };
  }
}

/** `memoryBytes` is for the whole file, of which these chunks start at the share `fromProgress`. */
export async function scanChunks(
  source: AsyncIterable<SizedChunk>,
  { target, builder }: Decoder,
  memoryBytes: number,
  fromProgress = 0,
): Promise<Scan> {
  let chunks: SizedChunk[] | null = [];
  let heldBytes = 0;
  let rowCount = 0;
  let inOrder = true;
  let [firstTime, lastTime] = [Infinity, -Infinity];
  for await (const sized of source) {
    const { rows, progress } = sized.chunk;
    rowCount += rows.length;
    if (inOrder && target.timeIndex >= 0 && rows.length > 0) {
      const times = rows.columns[target.timeIndex] as Float64Array;
      inOrder = times[0] >= lastTime && ascends(times);
      firstTime = Math.min(firstTime, times[0]);
      lastTime = times[rows.length - 1];
    }
    chunks?.push(sized);
    // What the whole file will take shows early, and rows that would be dropped later aren't worth decoding.
    if (chunks && (heldBytes += sized.sizeBytes) > memoryBytes * ((progress ?? 1) - fromProgress)) {
      chunks = null;
      builder.skim();
    }
  }
  return { inOrder, firstTime, lastTime, rowCount, chunks };
}

export function joinScans(head: Scan, tail: Scan): Scan {
  return {
    inOrder: head.inOrder && tail.inOrder && head.lastTime <= tail.firstTime,
    firstTime: Math.min(head.firstTime, tail.firstTime),
    lastTime: Math.max(head.lastTime, tail.lastTime),
    rowCount: head.rowCount + tail.rowCount,
    chunks: head.chunks && tail.chunks && head.chunks.concat(tail.chunks),
  };
}

function ascends(times: Float64Array): boolean {
  for (let at = 1; at < times.length; at++) if (times[at] < times[at - 1]) return false;
  return true;
}
