import { InputError } from "../../errors.ts";
import { Decoder } from "../decoder.ts";
import { isParquet, readParquet } from "../parquet/read-parquet.ts";
import { decodeLive } from "../read-live.ts";
import { streamTarget, tableTarget } from "../request.ts";
import type { DecodedChunk, ReadRequest, TableRequest, Target } from "../request.ts";
import { Conventions } from "../values/convention.ts";
import { canCrossThreads } from "./between-threads.ts";
import { decodeApart } from "./decode-apart.ts";
import { firstRecords } from "./first-records.ts";
import { InputFile } from "./input-file.ts";
import { measured, scanChunks, type Scan } from "./scan.ts";
import { DEFAULT_SORT_MEMORY_BYTES, sortByTime, type SizedChunk } from "./sort-by-time.ts";
import { scanInTwo } from "./split-scan.ts";

const DEFAULT_SCAN_MEMORY_BYTES = 128 * 2 ** 20;

/**
 * A regular file's rows in time order; rows of equal time keep the file's order. So every read gives the same rows in
 * the same order, whatever its memory and threads; only the cuts between chunks differ. A pipe is read as live input.
 */
export function readFile(path: string, request: ReadRequest): AsyncIterable<DecodedChunk> {
  return read(path, streamTarget(request), request.splitFromBytes);
}

/** A table's rows, key columns first, from any input format or a state dump. */
export function readTable(path: string, request: TableRequest): AsyncIterable<DecodedChunk> {
  return read(path, tableTarget(request));
}

async function* read(path: string, target: Target, splitFromBytes = Infinity): AsyncGenerator<DecodedChunk> {
  const file = await InputFile.open(path, target.label);
  if (target.options.maxRecords !== undefined) splitFromBytes = Infinity;
  try {
    if (file.sizeBytes === null) yield* decodeLive(file.bytes(), target);
    else if (await isParquet(file)) yield* readParquet(path, target);
    else yield* readRegular(file, target, file.sizeBytes >= splitFromBytes && canCrossThreads(target));
  } finally {
    await file.close();
  }
}

async function* readRegular(file: InputFile, target: Target, maySplit: boolean): AsyncGenerator<DecodedChunk> {
  const { sortMemoryBytes } = target.options;
  const conventions = new Conventions(target.options);
  const scan = await scanFile(file, target, conventions, maySplit);
  const decodeAgain = (): AsyncIterable<SizedChunk> =>
    maySplit ? decodeApart(file, target, conventions) : decodeFile(file, new Decoder(target, conventions, false));
  const chunks = scan.chunks ? drain(scan.chunks) : decodeAgain();
  if (scan.inOrder) for await (const { chunk } of chunks) yield chunk;
  else yield* sortByTime(chunks, target, sortMemoryBytes ?? DEFAULT_SORT_MEMORY_BYTES);
}

/** Learns the file's order and settles its conventions. Throws if they are ambiguous. */
async function scanFile(file: InputFile, target: Target, conventions: Conventions, maySplit: boolean): Promise<Scan> {
  const memoryBytes = target.options.sortMemoryBytes ?? DEFAULT_SCAN_MEMORY_BYTES;
  const decoder = new Decoder(target, conventions, false);
  const halves = maySplit ? await scanInTwo(file, decoder, memoryBytes) : null;
  const scan = halves ?? (await scanChunks(decodeFile(file, decoder), decoder, memoryBytes));
  // A late 13/04/2021 can change the meaning of the dates before it, and with that their order. Once the votes are
  // closed nothing changes, so a second scan is the last.
  if (!conventions.close()) return scanFile(file, target, conventions, false);
  const { firstAmbiguous: first } = decoder.builder;
  if (first === null || !decoder.builder.isAmbiguous(scan.rowCount)) return scan;
  throw new InputError(`${first.file}:${first.line}: column "${first.field}" is ambiguous. ${first.cause}`);
}

/** Lets go of each item as it is handed on. */
function* drain<Item>(items: Item[]): Generator<Item> {
  items.reverse();
  while (items.length > 0) yield items.pop() as Item;
}

function decodeFile(file: InputFile, decoder: Decoder): AsyncGenerator<SizedChunk> {
  const { maxRecords } = decoder.target.options;
  const chunks = decoder.decode(file.bytes());
  return measured(maxRecords === undefined ? chunks : firstRecords(chunks, maxRecords), decoder, file);
}
