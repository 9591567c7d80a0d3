import type { Disk } from "../../storage/disk.ts";
import type { LettersRecord } from "./records.ts";
import { RowLog, type Part } from "./row-log.ts";
import { readParts } from "./row-reader.ts";

const SEGMENT_BYTES = 4 * 2 ** 20;

/** The rows that one sink didn't get. The record says which of them count, so they change along with its position. */
export class DeadLetterStore {
  private constructor(
    readonly rows: RowLog,
    readonly record: LettersRecord,
  ) {}

  static async open(disk: Disk, folder: string, record: LettersRecord): Promise<DeadLetterStore> {
    const { count } = record;
    const rows = await RowLog.open(disk, folder, { start: count, cutFrom: count, segmentBytes: SEGMENT_BYTES });
    return new DeadLetterStore(rows, record);
  }

  get length(): number {
    return countLetters(this.record);
  }

  /** Resolved letters leave the disk a segment at a time, so this is the open ones' share of what is there. */
  get sizeBytes(): number {
    const { rows, length } = this;
    return length === 0 ? 0 : (rows.log.sizeBytes * length) / (rows.end - rows.start);
  }

  /** `alongside` changes the rest of the sink's record at the same moment, once the rows are safe. */
  async add(part: Part, reason: string, alongside: (letter: number) => void): Promise<void> {
    const letter = (this.rows.end = this.record.count);
    this.rows.append({ ...part, reason });
    await this.rows.log.sync();
    this.record.count = this.rows.end;
    alongside(letter);
  }

  /** Those that there are now, oldest first. */
  async *read(maxRows?: number): AsyncGenerator<Part> {
    for (const [from, to] of openRanges(this.record)) yield* readParts(this.rows, from, to, maxRows);
  }

  resolveBefore(letter: number): void {
    const { record } = this;
    record.resolved = Math.max(record.resolved, letter);
    // A sink that was ahead of a restored job may have seen more letters than the job remembers.
    record.count = Math.max(record.count, letter);
    record.landed = record.landed.filter(([, to]) => to > letter);
  }

  /** The destination has told its true position: letters before it were delivered after all. */
  settleDoubt(rows: number): void {
    const { record } = this;
    if (record.doubt && rows > record.doubt.row) {
      const { row, letter } = record.doubt;
      record.landed.push([letter, Math.min(record.count, letter + rows - row)]);
    }
    record.doubt = null;
  }
}

export function countLetters(record: LettersRecord): number {
  return openRanges(record).reduce((sum, [from, to]) => sum + to - from, 0);
}

function openRanges({ resolved, landed, count }: LettersRecord): [number, number][] {
  const starts = [resolved, ...landed.map(([, to]) => Math.max(resolved, to))];
  return starts.map((from, at): [number, number] => [from, landed[at]?.[0] ?? count]).filter(([from, to]) => from < to);
}
