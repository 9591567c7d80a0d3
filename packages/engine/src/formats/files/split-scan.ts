import { Worker } from "node:worker_threads";
import { LF } from "../bytes/ascii.ts";
import { isSeekable } from "../bytes/plain-bytes.ts";
import type { Header } from "../csv/csv-header.ts";
import type { Decoder } from "../decoder.ts";
import type { Target } from "../request.ts";
import type { Tally } from "../values/convention.ts";
import type { InputFile } from "./input-file.ts";
import { joinScans, measured, scanChunks, type Scan } from "./scan.ts";

/*
 * A large CSV file is cut at a line break, and a second thread scans the tail while this one scans the head.
 *
 * The cut is a guess, as the break may lie within quotes. So the tail's scan counts only if the head ends between two
 * records, and the tail had no bad one. Otherwise this thread reads on, and the result is the same either way.
 */

/** The other thread has to start first. */
const HEAD_SHARE = 0.55;
const SEARCH_BYTES = 2 ** 16;
const TAIL_SCRIPT = new URL("../../../dist/formats/files/tail-thread.js", import.meta.url);

export interface TailTask {
  readonly path: string;
  readonly from: number;
  readonly to: number;
  readonly target: Target;
  readonly header: Header;
  readonly memoryBytes: number;
}

export interface TailResult {
  readonly scan: Scan;
  readonly tallies: ReadonlyMap<string, Tally>;
}

/** Files take turns, so that there is never more than one extra thread. */
let latestTail: Promise<unknown> = Promise.resolve();

/** Null if the file can't be cut. */
export async function scanInTwo(file: InputFile, decoder: Decoder, memoryBytes: number): Promise<Scan | null> {
  const { target } = decoder;
  const to = file.sizeBytes ?? 0;
  const near = Math.floor(HEAD_SHARE * to);
  const lineBreak = (await file.bytesAt(near, SEARCH_BYTES)).indexOf(LF);
  const from = near + lineBreak + 1;
  if (lineBreak < 0 || from >= to || !isSeekable(await file.bytesAt(0, 4))) return null;

  const unwanted = new AbortController();
  let tail = null as Scan | null;
  async function* headOrAll(): AsyncGenerator<Uint8Array> {
    let pending: Promise<TailResult | null> | undefined;
    for await (const piece of file.bytes(0, from)) {
      yield piece;
      const header = decoder.csvPosition?.header;
      if (header) pending ??= scanTail({ path: file.path, from, to, target, header, memoryBytes }, unwanted.signal);
    }
    const position = decoder.csvPosition;
    const result = position && !position.isWithinRecord && (await pending);
    unwanted.abort();
    if (!result) return yield* file.bytes(from);
    decoder.conventions.add(result.tallies);
    tail = result.scan;
    for (const { chunk } of tail.chunks ?? []) addTo(chunk.lines as Float64Array, position.line);
  }
  try {
    const head = await scanChunks(measured(decoder.decode(headOrAll()), decoder, file), decoder, memoryBytes);
    return tail ? joinScans(head, tail) : head;
  } finally {
    unwanted.abort();
  }
}

/** Null if it fails in any way: this thread then meets the cause itself. */
function scanTail(task: TailTask, unwanted: AbortSignal): Promise<TailResult | null> {
  const run = (resolve: (result: TailResult | null) => void): void => {
    if (unwanted.aborted) return resolve(null);
    const worker = new Worker(TAIL_SCRIPT, { workerData: task, execArgv: [] });
    unwanted.addEventListener("abort", () => void worker.terminate());
    worker.once("message", resolve);
    worker.on("error", () => resolve(null));
    worker.once("exit", () => resolve(null));
  };
  const result = latestTail.then(() => new Promise(run)).catch(() => null);
  // The next file waits for the end alone, and mustn't keep these rows alive.
  latestTail = result.then(() => {});
  return result;
}

function addTo(numbers: Float64Array, more: number): void {
  for (let at = 0; at < numbers.length; at++) numbers[at] += more;
}
