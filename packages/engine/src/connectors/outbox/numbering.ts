/**
 * Numbers one output's rows so that a number means the same row after any crash.
 *
 * A replay emits an output's rows in the order that they had before: under ATSI too, which follows the logged replies.
 * The outbox may hold rows that came after the snapshot, and sinks may have them. They stay, and as many of the
 * replay's rows are passed over.
 */
import type { Stateful } from "../../storage/saved.ts";
import { StorageError } from "../../storage/storage-error.ts";

/** A stored format. */
interface SavedNumbering {
  readonly outputId: string;
  readonly count: number;
  readonly skipped: number;
}

export class Numbering {
  constructor(
    readonly outputId: string,
    /** The number of the next new row. */
    public count = 0,
    /** Rows that have a number, and that the job has yet to emit again. */
    public skipped = 0,
  ) {}

  /** Takes note of the rows that the outbox has beyond the snapshot. */
  catchUp(end: number): void {
    const { outputId, count } = this;
    if (end < count)
      throw new StorageError(`The outbox of "${outputId}" is damaged: it lacks the rows ${end} to ${count - 1}`);
    this.skipped += end - count;
    this.count = end;
  }

  /** Counts rows that the job emits. Gives how many of them, at their start, had a number already. */
  admit(emitted: number): number {
    const skipped = Math.min(this.skipped, emitted);
    this.skipped -= skipped;
    this.count += emitted - skipped;
    return skipped;
  }
}

/** Those of all outputs, with or without sinks, so that a sink can be added later. */
export class Numberings implements Stateful<SavedNumbering[]> {
  private readonly byOutput = new Map<string, Numbering>();

  of(outputId: string): Numbering {
    let numbering = this.byOutput.get(outputId);
    if (!numbering) this.byOutput.set(outputId, (numbering = new Numbering(outputId)));
    return numbering;
  }

  save(): SavedNumbering[] {
    return [...this.byOutput.values()].map(({ outputId, count, skipped }) => ({ outputId, count, skipped }));
  }

  restore(saved: SavedNumbering[]): void {
    for (const { outputId, count, skipped } of saved)
      this.byOutput.set(outputId, new Numbering(outputId, count, skipped));
  }
}
