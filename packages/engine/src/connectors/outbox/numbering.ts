/**
 * Numbers one output's rows so that a number means the same row after any crash.
 *
 * The outbox may hold rows that came after the snapshot, and sinks may have them. They keep their numbers, and when
 * the replay emits them again they are passed over. That is done by counting, except after an invoke operator: there
 * the order can follow the scheme and the database's pace, so the rows are recognized by a digest of what they hold.
 */
import { createHash } from "node:crypto";
import { pickStamped, sliceStamped, type StampedRows } from "../../columns/batch.ts";
import type { Field } from "../../columns/field.ts";
import { recordAt } from "../../columns/rows.ts";
import { recordToJson } from "../../formats/index.ts";
import type { Stateful } from "../../storage/saved.ts";
import { StorageError } from "../../storage/storage-error.ts";
import type { RowLog } from "./row-log.ts";
import { readParts } from "./row-reader.ts";

/** A stored format. */
export interface SavedNumbering {
  /** The rows that had a number at this snapshot and at those before it, newest first. */
  readonly counts: readonly number[];
  /** Numbered rows that the job has yet to emit again: so many of the next, and those with these digests. */
  readonly skipped: number;
  readonly digests: readonly (readonly [digest: string, count: number])[];
}

/** Two snapshots are kept while a third is written. */
const SNAPSHOTS = 3;
const DIGEST_BYTES = 15;

export class Numbering {
  /** The number of the next new row. */
  count: number;
  private counts: readonly number[];
  private savedCounts: readonly number[] | undefined;
  private skipped: number;
  private readonly digests: Map<string, number>;

  constructor({ counts, skipped, digests }: SavedNumbering = { counts: [0], skipped: 0, digests: [] }) {
    [this.count, this.counts, this.skipped, this.digests] = [counts[0], counts, skipped, new Map(digests)];
  }

  /** The first row after the oldest snapshot that a recovery might start from. */
  get oldestReplayed(): number {
    return Math.min(...this.counts);
  }

  save(): SavedNumbering {
    this.savedCounts = [this.count, ...this.counts].slice(0, SNAPSHOTS);
    return { counts: this.savedCounts, skipped: this.skipped, digests: [...this.digests] };
  }

  /** What was last saved goes into a snapshot. Not everything that is saved does. */
  noteSnapshot(): void {
    this.counts = this.savedCounts ?? this.counts;
  }

  /** Takes note of the rows that the outbox has beyond the snapshot. */
  async catchUp(output: string, outbox: RowLog, isOrdered: boolean): Promise<void> {
    const { start, end } = outbox;
    if (end < this.count)
      throw new StorageError(`The outbox of "${output}" is damaged: it lacks the rows ${end} to ${this.count - 1}`);
    const recognizedFrom = isOrdered ? end : Math.max(start, this.count);
    this.skipped += recognizedFrom - this.count;
    this.count = end;
    for await (const { fields, rows } of readParts(outbox, recognizedFrom, end)) {
      for (let row = 0; row < rows.length; row++) {
        const digest = digestOf(fields, rows, row);
        this.digests.set(digest, (this.digests.get(digest) ?? 0) + 1);
      }
    }
  }

  /** Gives numbers to rows that no outbox takes. */
  pass(count: number): void {
    const skipped = Math.min(this.skipped, count);
    this.skipped -= skipped;
    this.count += count - skipped;
  }

  /** Gives numbers to those of the rows that have none yet, and returns them. */
  admit(fields: readonly Field[], emitted: StampedRows): StampedRows {
    const skipped = Math.min(this.skipped, emitted.length);
    this.skipped -= skipped;
    let rows = sliceStamped(emitted, skipped, emitted.length);
    if (this.digests.size > 0) {
      const all = Array.from({ length: rows.length }, (_, row) => row);
      rows = pickStamped(
        rows,
        all.filter((row) => !this.tickOff(digestOf(fields, rows, row))),
      );
    }
    this.count += rows.length;
    return rows;
  }

  private tickOff(digest: string): boolean {
    const count = this.digests.get(digest) ?? 0;
    if (count > 1) this.digests.set(digest, count - 1);
    else this.digests.delete(digest);
    return count > 0;
  }
}

type SavedNumberings = (readonly [outputId: string, numbering: SavedNumbering])[];

/** Those of all outputs, with or without sinks, so that a sink can be added later. */
export class Numberings implements Stateful<SavedNumberings> {
  private readonly byOutput = new Map<string, Numbering>();

  of(outputId: string): Numbering {
    let numbering = this.byOutput.get(outputId);
    if (!numbering) this.byOutput.set(outputId, (numbering = new Numbering()));
    return numbering;
  }

  save(): SavedNumberings {
    return [...this.byOutput].map(([outputId, numbering]) => [outputId, numbering.save()]);
  }

  noteSnapshot(): void {
    for (const numbering of this.byOutput.values()) numbering.noteSnapshot();
  }

  restore(saved: SavedNumberings): void {
    for (const [outputId, numbering] of saved) this.byOutput.set(outputId, new Numbering(numbering));
  }
}

function digestOf(fields: readonly Field[], rows: StampedRows, row: number): string {
  const text = `${rows.time[row]} ${rows.diff?.[row] ?? 0} ${recordToJson(fields, recordAt(fields, rows, row))}`;
  return createHash("sha256").update(text).digest().toString("base64", 0, DIGEST_BYTES);
}
