// An external merge sort. Rows are gathered up to the memory limit, sorted, and written to a temporary file as a run
// of small blocks. The runs are then merged with one block of each in memory. Ties go to the earlier run.
import { Heap } from "../../columns/heap.ts";
import { concatRows, newColumn, pickRows, sliceRows, type Column, type Rows } from "../../columns/rows.ts";
import type { DecodedChunk, Target } from "../request.ts";
import { SpillFile, type Block } from "./spill-file.ts";

/** Sorting copies what it holds, so it holds less than a scan. */
export const DEFAULT_SORT_MEMORY_BYTES = 32 * 2 ** 20;
const CHUNK_ROWS = 8192;
const BLOCKS_PER_RUN = 256;
/** The share of the progress that goes to reading, when a merge follows. */
const READING_SHARE = 0.5;

export interface SizedChunk {
  readonly chunk: DecodedChunk;
  /** About how much memory it takes. */
  readonly sizeBytes: number;
}

/** A place in a run. */
interface Cursor {
  readonly run: number;
  readonly blocks: Block[];
  rows: Rows;
  at: number;
  time: number;
}

/** Sorts stably. Rejections are passed on as they come. Within this file, rows have their line as a last column. */
export async function* sortByTime(
  chunks: Iterable<SizedChunk> | AsyncIterable<SizedChunk>,
  { fields, timeIndex }: Target,
  memoryBytes: number,
): AsyncGenerator<DecodedChunk> {
  const spill = new SpillFile(fields);
  const runs: Block[][] = [];
  let held: Rows[] = [];
  let heldBytes = 0;
  let rowCount = 0;
  let readShare = 0;
  const writeRun = async (): Promise<void> => {
    const blocks: Block[] = [];
    for (const rows of sortedPieces(held, timeIndex, BLOCKS_PER_RUN)) blocks.push(await spill.write(rows));
    runs.push(blocks);
    held = [];
    heldBytes = 0;
  };
  try {
    for await (const { chunk, sizeBytes } of chunks) {
      const { rows, lines, rejected, progress } = chunk;
      if (rows.length > 0) held.push({ length: rows.length, columns: [...rows.columns, lines as Float64Array] });
      rowCount += rows.length;
      heldBytes += sizeBytes;
      if (heldBytes > memoryBytes && held.length > 0) await writeRun();
      readShare = READING_SHARE * (progress ?? 0);
      yield { rows: sliceRows(rows, 0, 0), lines: [], rejected, progress: readShare };
    }
    if (runs.length > 0 && held.length > 0) await writeRun();
    const sorted = runs.length > 0 ? merge(runs, spill, fields, timeIndex) : sortedPieces(held, timeIndex, 1);
    let delivered = 0;
    for await (const { length, columns } of sorted) {
      delivered += length;
      const progress = 1 - (1 - readShare) * (1 - delivered / rowCount);
      const lines = (columns[fields.length] as Float64Array).subarray(0, length);
      yield { rows: { length, columns: columns.slice(0, -1) }, lines, rejected: [], progress };
    }
  } finally {
    await spill.close();
  }
}

function* sortedPieces(parts: readonly Rows[], timeIndex: number, minPieces: number): Generator<Rows> {
  if (parts.length === 0) return;
  const rows = concatRows(parts);
  const times = rows.columns[timeIndex] as Float64Array;
  // Array's sort is stable, and quick on stretches that are in order or reversed; a typed array's is neither.
  const order: number[] = [];
  for (let at = 0; at < rows.length; at++) order.push(at);
  order.sort((a, b) => (times[a] < times[b] ? -1 : times[a] > times[b] ? 1 : 0));
  const step = Math.min(CHUNK_ROWS, Math.ceil(rows.length / minPieces));
  for (let from = 0; from < rows.length; from += step) yield pickRows(rows, order.slice(from, from + step));
}

async function* merge(
  runs: Block[][],
  spill: SpillFile,
  fields: Target["fields"],
  timeIndex: number,
): AsyncGenerator<Rows> {
  const timeAt = ({ columns }: Rows, at: number): number => (columns[timeIndex] as Float64Array)[at];
  const newColumns = (): Column[] => [
    ...fields.map(({ type }) => newColumn(type, CHUNK_ROWS)),
    new Float64Array(CHUNK_ROWS),
  ];
  const heap = new Heap<Cursor>(comesFirst);
  for (const [run, [first, ...blocks]] of runs.entries()) {
    const rows = await spill.read(first);
    heap.push({ run, blocks, rows, at: 0, time: timeAt(rows, 0) });
  }

  let columns = newColumns();
  let length = 0;
  let blocksRead = 0;
  for (let cursor; (cursor = heap.first);) {
    heap.removeFirst();
    for (let at = 0; at < columns.length; at++) columns[at][length] = cursor.rows.columns[at][cursor.at];
    length++;
    if (++cursor.at === cursor.rows.length) {
      const block = cursor.blocks.shift();
      if (block) [cursor.rows, cursor.at] = [await spill.read(block), 0];
      blocksRead++;
    }
    if (cursor.at < cursor.rows.length) {
      cursor.time = timeAt(cursor.rows, cursor.at);
      heap.push(cursor);
    }
    // Counting blocks keeps a chunk of very long rows within the memory limit.
    if (length === CHUNK_ROWS || blocksRead === BLOCKS_PER_RUN || heap.first === undefined) {
      yield { length, columns };
      columns = newColumns();
      length = blocksRead = 0;
    }
  }
}

function comesFirst(a: Cursor, b: Cursor): boolean {
  return a.time < b.time || (a.time === b.time && a.run < b.run);
}
