import { InputError } from "../../errors.ts";
import { Decoder } from "../decoder.ts";
import { decodeLive } from "../read-live.ts";
import { streamTarget, tableTarget } from "../request.ts";
import type { DecodedChunk, ReadRequest, TableRequest, Target } from "../request.ts";
import type { RowBuilder } from "../row-builder.ts";
import { Conventions } from "../values/convention.ts";
import { InputFile } from "./input-file.ts";
import { sortByTime, type SizedChunk } from "./sort-by-time.ts";

/** Sorting copies what it holds, so it holds less. */
const DEFAULT_SCAN_MEMORY_BYTES = 128 * 2 ** 20;
const DEFAULT_SORT_MEMORY_BYTES = 32 * 2 ** 20;
/** Ambiguous values in up to this share of the records are stray bad records; more are the file's way of writing. */
const STRAY_SHARE = 0.01;

/** What a first pass learns about a file. */
interface Scan {
  readonly inOrder: boolean;
  readonly rowCount: number;
  /** The whole file, if it fits in memory. That saves the second pass. */
  readonly chunks: SizedChunk[] | null;
  readonly builder: RowBuilder;
}

/** A regular file's rows in time order; rows of equal time keep the file's order. A pipe is read as live input. */
export function readFile(path: string, request: ReadRequest): AsyncIterable<DecodedChunk> {
  return read(path, streamTarget(request));
}

/** A table's rows, key columns first, from any input format or a state dump. */
export function readTable(path: string, request: TableRequest): AsyncIterable<DecodedChunk> {
  return read(path, tableTarget(request));
}

async function* read(path: string, target: Target): AsyncGenerator<DecodedChunk> {
  const file = await InputFile.open(path, target.label);
  try {
    yield* file.sizeBytes === null ? decodeLive(file.bytes(), target) : readRegular(file, target);
  } finally {
    await file.close();
  }
}

async function* readRegular(file: InputFile, target: Target): AsyncGenerator<DecodedChunk> {
  const { sortMemoryBytes } = target.options;
  const memoryBytes = sortMemoryBytes ?? DEFAULT_SCAN_MEMORY_BYTES;
  const conventions = new Conventions(target.options);
  const newDecoder = (): Decoder => new Decoder(target, conventions, false);

  let scan = await scanFile(file, newDecoder(), target, memoryBytes);
  // A late 13/04/2021 can change the meaning of the dates before it, and with that their order.
  if (!conventions.close()) scan = await scanFile(file, newDecoder(), target, memoryBytes);
  refuseAmbiguous(scan);

  const chunks = scan.chunks ? drain(scan.chunks) : decodeFile(file, newDecoder());
  if (scan.inOrder) for await (const { chunk } of chunks) yield chunk;
  else yield* sortByTime(chunks, target, sortMemoryBytes ?? DEFAULT_SORT_MEMORY_BYTES);
}

/** Lets go of each item as it is handed on. */
function* drain<Item>(items: Item[]): Generator<Item> {
  items.reverse();
  while (items.length > 0) yield items.pop() as Item;
}

async function* decodeFile(file: InputFile, decoder: Decoder): AsyncGenerator<SizedChunk> {
  let countedBytes = 0;
  for await (const chunk of decoder.decode(file.bytes())) {
    const { rows, rejected } = chunk;
    // An estimate: the text itself, eight bytes a value, and an object for each rejection.
    const { boxedBytes } = decoder.builder;
    const valueBytes = 8 * rows.length * (rows.columns.length - decoder.target.unread.length + 1);
    const sizeBytes = rejected.reduce((sum, { raw }) => sum + 200 + raw.length, boxedBytes - countedBytes + valueBytes);
    countedBytes = boxedBytes;
    yield { chunk: { ...chunk, progress: file.progress }, sizeBytes };
  }
}

async function scanFile(file: InputFile, decoder: Decoder, target: Target, memoryBytes: number): Promise<Scan> {
  let chunks: SizedChunk[] | null = [];
  let heldBytes = 0;
  let rowCount = 0;
  let inOrder = true;
  let latest = -Infinity;
  for await (const sized of decodeFile(file, decoder)) {
    const { rows } = sized.chunk;
    rowCount += rows.length;
    if (inOrder && target.timeIndex >= 0 && rows.length > 0) {
      const times = rows.columns[target.timeIndex] as Float64Array;
      inOrder = times[0] >= latest && ascends(times);
      latest = times[rows.length - 1];
    }
    chunks?.push(sized);
    // What the whole file will take shows early, and rows that would be dropped later aren't worth decoding.
    if (chunks && (heldBytes += sized.sizeBytes) > memoryBytes * file.progress) {
      chunks = null;
      decoder.builder.skim();
    }
  }
  return { inOrder, rowCount, chunks, builder: decoder.builder };
}

function ascends(times: Float64Array): boolean {
  for (let at = 1; at < times.length; at++) if (times[at] < times[at - 1]) return false;
  return true;
}

function refuseAmbiguous({ builder: { ambiguous, firstAmbiguous }, rowCount }: Scan): void {
  if (firstAmbiguous === null || (rowCount > 0 && ambiguous <= Math.max(1, STRAY_SHARE * rowCount))) return;
  const { file, line, field, cause } = firstAmbiguous;
  throw new InputError(`${file}:${line}: column "${field}" is ambiguous. ${cause}`);
}
