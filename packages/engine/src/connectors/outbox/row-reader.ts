import { isDeepStrictEqual } from "node:util";
import { concatStamped, sliceStamped } from "../../columns/batch.ts";
import { sizeOfParts } from "../../storage/encode-saved.ts";
import { decodePart, type Part, type RowLog } from "./row-log.ts";

export const MAX_PART_ROWS = 16_384;

interface Loaded extends Part {
  readonly offsetBytes: number;
  readonly sizeBytes: number;
}

/** Reads a log of rows at its own pace, a few megabytes ahead at most. */
export class RowReader {
  private loaded: Loaded[] = [];
  private nextNumber = -1;
  private offsetBytes: number;

  constructor(
    private readonly source: RowLog,
    public place: number,
  ) {
    this.offsetBytes = source.endBytes;
  }

  /** Of the rows from its place on. It is right once `peek` has been called. */
  get waitingBytes(): number {
    return this.place >= this.source.end ? 0 : Math.round(this.source.endBytes - this.offsetBytes);
  }

  /** The next durable rows, without moving on. Null if there are none yet. */
  async peek(maxRows = MAX_PART_ROWS): Promise<Part | null> {
    while (this.loaded.length === 0) if (this.place >= this.source.end || !(await this.load())) return null;
    const [head] = this.loaded;
    const from = this.place - head.place;
    if (from < 0) throw new Error(`the rows from ${this.place} up to ${head.place} are no longer kept`);
    const pieces = [sliceStamped(head.rows, from, Math.min(head.rows.length, from + maxRows))];
    for (let at = 1, count = pieces[0].length; at < this.loaded.length && count < maxRows; at++) {
      const { first, fields, rows, reason } = this.loaded[at];
      const follows = first === head.first + from + count && reason === head.reason;
      if (!follows || !rows.diff !== !head.rows.diff || !isDeepStrictEqual(fields, head.fields)) break;
      pieces.push(sliceStamped(rows, 0, Math.min(rows.length, maxRows - count)));
      count += pieces[at].length;
    }
    const { fields, reason } = head;
    return { place: this.place, first: head.first + from, fields, reason, rows: concatStamped(pieces) };
  }

  moveTo(place: number): void {
    const last = this.loaded.at(-1);
    const loadedEnd = last ? last.place + last.rows.length : this.place;
    if (place < this.place || place > loadedEnd) [this.loaded, this.nextNumber] = [[], -1];
    this.place = place;
    this.passOver();
  }

  private async load(): Promise<boolean> {
    const { entries, nextNumber } = await this.source.read(this.place, this.nextNumber);
    this.nextNumber = nextNumber;
    this.loaded = entries.map((entry) => ({
      ...decodePart(entry),
      offsetBytes: entry.offsetBytes,
      sizeBytes: sizeOfParts(entry.encoded),
    }));
    this.passOver();
    return entries.length > 0;
  }

  private passOver(): void {
    for (const { place, rows, offsetBytes, sizeBytes } of this.loaded) {
      this.offsetBytes = offsetBytes + sizeBytes * Math.min(1, (this.place - place) / rows.length);
      if (this.place < place + rows.length) break;
    }
    const kept = this.loaded.findIndex(({ place, rows }) => this.place < place + rows.length);
    if (kept !== 0) this.loaded.splice(0, kept < 0 ? Infinity : kept);
  }
}

/** The rows from one place up to another, as far as they are durable. */
export async function* readParts(
  source: RowLog,
  from: number,
  to: number,
  maxRows = MAX_PART_ROWS,
): AsyncGenerator<Part> {
  for (const reader = new RowReader(source, from); reader.place < to;) {
    const part = await reader.peek(Math.min(maxRows, to - reader.place));
    if (!part) return;
    yield part;
    reader.moveTo(part.place + part.rows.length);
  }
}

export function slicePart(part: Part, from: number, to: number): Part {
  return { ...part, place: part.place + from, first: part.first + from, rows: sliceStamped(part.rows, from, to) };
}
