import { InputError } from "../../errors.ts";
import { Decoder } from "../decoder.ts";
import { decodeLive } from "../read-live.ts";
import { streamTarget, tableTarget } from "../request.ts";
import type { DecodedChunk, ReadRequest, TableRequest, Target } from "../request.ts";
import type { RowBuilder } from "../row-builder.ts";
import { Conventions } from "../values/convention.ts";
import { InputFile } from "./input-file.ts";
import { measured, scanChunks, type Scan } from "./scan.ts";
import { sortByTime, type SizedChunk } from "./sort-by-time.ts";
import { scanInTwo } from "./split-scan.ts";

/** Sorting copies what it holds, so it holds less. */
const DEFAULT_SCAN_MEMORY_BYTES = 128 * 2 ** 20;
const DEFAULT_SORT_MEMORY_BYTES = 32 * 2 ** 20;
/** Ambiguous values in up to this share of the records are stray bad records; more are the file's way of writing. */
const STRAY_SHARE = 0.01;

/** A regular file's rows in time order; rows of equal time keep the file's order. A pipe is read as live input. */
export function readFile(path: string, request: ReadRequest): AsyncIterable<DecodedChunk> {
  return read(path, streamTarget(request), request.splitFromBytes);
}

/** A table's rows, key columns first, from any input format or a state dump. */
export function readTable(path: string, request: TableRequest): AsyncIterable<DecodedChunk> {
  return read(path, tableTarget(request));
}

async function* read(path: string, target: Target, splitFromBytes = Infinity): AsyncGenerator<DecodedChunk> {
  const file = await InputFile.open(path, target.label);
  try {
    if (file.sizeBytes === null) yield* decodeLive(file.bytes(), target);
    else yield* readRegular(file, target, file.sizeBytes >= splitFromBytes);
  } finally {
    await file.close();
  }
}

async function* readRegular(file: InputFile, target: Target, maySplit: boolean): AsyncGenerator<DecodedChunk> {
  const { sortMemoryBytes } = target.options;
  const memoryBytes = sortMemoryBytes ?? DEFAULT_SCAN_MEMORY_BYTES;
  const conventions = new Conventions(target.options);
  const newDecoder = (): Decoder => new Decoder(target, conventions, false);

  let decoder = newDecoder();
  const scanWhole = (): Promise<Scan> => scanChunks(decodeFile(file, decoder), decoder, memoryBytes);
  let scan = (maySplit && (await scanInTwo(file, decoder, memoryBytes))) || (await scanWhole());
  // A late 13/04/2021 can change the meaning of the dates before it, and with that their order.
  if (!conventions.close()) {
    decoder = newDecoder();
    scan = await scanWhole();
  }
  refuseAmbiguous(decoder.builder, scan.rowCount);

  const chunks = scan.chunks ? drain(scan.chunks) : decodeFile(file, newDecoder());
  if (scan.inOrder) for await (const { chunk } of chunks) yield chunk;
  else yield* sortByTime(chunks, target, sortMemoryBytes ?? DEFAULT_SORT_MEMORY_BYTES);
}

/** Lets go of each item as it is handed on. */
function* drain<Item>(items: Item[]): Generator<Item> {
  items.reverse();
  while (items.length > 0) yield items.pop() as Item;
}

function decodeFile(file: InputFile, decoder: Decoder): AsyncGenerator<SizedChunk> {
  return measured(decoder.decode(file.bytes()), decoder, file);
}

function refuseAmbiguous({ ambiguous, firstAmbiguous }: RowBuilder, rowCount: number): void {
  if (firstAmbiguous === null || (rowCount > 0 && ambiguous <= Math.max(1, STRAY_SHARE * rowCount))) return;
  const { file, line, field, cause } = firstAmbiguous;
  throw new InputError(`${file}:${line}: column "${field}" is ambiguous. ${cause}`);
}
