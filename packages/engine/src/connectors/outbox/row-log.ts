import type { StampedRows } from "../../columns/batch.ts";
import type { Field } from "../../columns/field.ts";
import type { Column } from "../../columns/rows.ts";
import { decodeSaved } from "../../storage/decode-saved.ts";
import type { Disk } from "../../storage/disk.ts";
import { encodeSaved, sizeOfParts } from "../../storage/encode-saved.ts";
import { Log } from "../../storage/log.ts";

/** Consecutive rows of one output. */
export interface Part {
  /** Where the first row is in its log. In an outbox that is the row's number; dead letters have their own count. */
  readonly place: number;
  /** The first row's number within its output. */
  readonly first: number;
  readonly fields: readonly Field[];
  readonly rows: StampedRows;
  /** Why these are dead letters. */
  readonly reason?: string;
}

/** A stored format. The rows are encoded apart, so that a search needn't decode them. */
export interface RowEntry extends Omit<Part, "fields" | "rows"> {
  readonly count: number;
  /** The size of all rows before it, those that have been dropped included. */
  readonly offsetBytes: number;
  readonly encoded: Uint8Array[];
}

type Encoded = { fields: readonly Field[]; columns: Column[]; time: Float64Array; diff?: Float64Array };

const READ_BYTES = 2 * 2 ** 20;
const READ_ENTRIES = 2048;

/** Rows on disk, found by their place. It keeps nothing in memory for each row or entry. */
export class RowLog {
  /** The place of the oldest row that is still there. */
  start: number;
  /** The place that the next row will get. */
  end: number;
  endBytes = 0;
  /** Reads and drops take turns. */
  private turn: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly log: Log<RowEntry>,
    start: number,
  ) {
    this.start = this.end = start;
  }

  /** `start` is for a log without rows. Entries from the place `cutFrom` on are forgotten. */
  static async open(
    disk: Disk,
    folder: string,
    { start, segmentBytes, cutFrom = Infinity }: { start: number; segmentBytes?: number; cutFrom?: number },
  ): Promise<RowLog> {
    const rows = new RowLog(await Log.open<RowEntry>(disk, folder, { segmentBytes }), start);
    const { log } = rows;
    try {
      if (cutFrom < Infinity) await log.cutFrom(await rows.search(({ place }) => place >= cutFrom));
      if (log.next === log.first) return rows;
      const last = await rows.entryAt(log.next - 1);
      rows.start = (await rows.entryAt(log.first)).place;
      rows.end = last.place + last.count;
      rows.endBytes = last.offsetBytes + sizeOfParts(last.encoded);
      return rows;
    } catch (error) {
      await log.close();
      throw error;
    }
  }

  append({ first, fields, rows, reason }: Omit<Part, "place">): void {
    const { length } = rows;
    const trim = <Values extends Column>(values: Values): Values =>
      (Array.isArray(values) ? values.slice(0, length) : values.subarray(0, length)) as Values;
    const stored: Encoded = {
      fields,
      columns: rows.columns.map(trim),
      time: trim(rows.time),
      diff: rows.diff && trim(rows.diff),
    };
    const encoded = encodeSaved(stored);
    this.log.append({ place: this.end, first, count: length, offsetBytes: this.endBytes, reason, encoded });
    this.end += length;
    this.endBytes += sizeOfParts(encoded);
  }

  /** Some durable entries from the one that holds this place, whose number `guess` may be. */
  read(place: number, guess = -1): Promise<{ entries: RowEntry[]; nextNumber: number }> {
    return this.inTurn(async () => {
      const from = guess >= this.log.first ? guess : await this.search((entry) => entry.place + entry.count > place);
      const entries: RowEntry[] = [];
      let sizeBytes = 0;
      for await (const { entry } of this.log.read(from)) {
        sizeBytes += sizeOfParts(entry.encoded);
        if (entries.push(entry) === READ_ENTRIES || sizeBytes >= READ_BYTES) break;
      }
      return { entries, nextNumber: from + entries.length };
    });
  }

  /** Frees what it can of the rows before this place, but for the latest `keepBytes` of them. */
  dropBefore(place: number, keepBytes = 0): Promise<void> {
    return this.inTurn(async () => {
      const { log } = this;
      // The last entry stays, since it says where the log ends.
      const needed = Math.min(await this.search((entry) => entry.place + entry.count > place), log.durable - 1);
      if (needed <= log.first) return;
      const keptFrom = (await this.entryAt(needed)).offsetBytes - keepBytes;
      await log.dropBefore(await this.search(({ offsetBytes }) => offsetBytes >= keptFrom));
      this.start = (await this.entryAt(log.first)).place;
    });
  }

  async close(): Promise<void> {
    await this.turn;
    await this.log.close();
  }

  /** The number of the first durable entry that passes a test which all later ones pass too. */
  private async search(passes: (entry: RowEntry) => boolean): Promise<number> {
    let [low, high] = [this.log.first, this.log.durable];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (passes(await this.entryAt(middle))) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  private async entryAt(number: number): Promise<RowEntry> {
    for await (const { entry } of this.log.read(number)) return entry;
    throw new RangeError(`There is no entry ${number}`);
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const done = this.turn.then(task);
    this.turn = done.catch(() => undefined);
    return done;
  }
}

export function decodePart({ place, first, count, reason, encoded }: RowEntry): Part {
  const { fields, columns, time, diff } = decodeSaved(encoded) as Encoded;
  // Order keys and arrival times mean nothing outside the job.
  const zeros = new Float64Array(count);
  return { place, first, fields, reason, rows: { length: count, columns, time, diff, order: zeros, arrivedMs: zeros } };
}
