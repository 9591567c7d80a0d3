import type { PlanColumn } from "@millrace/shared/cql";
import { concatChanges, countBefore, sliceChanges } from "../changes.ts";
import type { Changes } from "../kernel.ts";
import { saveChanges } from "./saved-rows.ts";
import { boxedBytes } from "./values.ts";

/** Shorter chunks are joined, as each has a fixed cost. */
const SHORT_CHUNK_ROWS = 128;

interface Link {
  readonly chunk: Changes;
  readonly sizeBytes: number;
}

/** Rows in time order, kept in the chunks that they came in. */
export class ChunkQueue {
  rows = 0;
  sizeBytes = 0;
  private links: (Link | null)[] = [];
  private head = 0;
  /** How many rows of the first chunk are gone. */
  private taken = 0;

  /** `weighed` are the columns to count in its size: none if another queue holds them too. */
  constructor(private readonly weighed: readonly PlanColumn[]) {}

  push(rows: Changes): void {
    if (rows.length === 0) return;
    this.rows += rows.length;
    let chunk = rows;
    while (this.links.length > this.head + 1) {
      const last = this.links.at(-1) as Link;
      if (last.chunk.length > Math.min(chunk.length, SHORT_CHUNK_ROWS)) break;
      chunk = concatChanges([last.chunk, chunk]);
      this.sizeBytes -= last.sizeBytes;
      this.links.pop();
    }
    const sizeBytes = this.bytesOf(chunk);
    this.links.push({ chunk, sizeBytes });
    this.sizeBytes += sizeBytes;
  }

  /** The time of the row that has so many before it, or Infinity. */
  timeAt(place: number): number {
    if (place >= this.rows) return Infinity;
    for (let at = this.head, row = place + this.taken; ; at++) {
      const { chunk } = this.links[at] as Link;
      if (row < chunk.length) return chunk.time[row];
      row -= chunk.length;
    }
  }

  takeBefore(instant: number): Changes[] {
    const parts: Changes[] = [];
    while (this.timeAt(0) < instant) {
      const { chunk, sizeBytes } = this.links[this.head] as Link;
      const end = countBefore(chunk, instant);
      parts.push(sliceChanges(chunk, this.taken, end));
      this.rows -= end - this.taken;
      this.taken = end % chunk.length;
      if (end < chunk.length) break;
      this.links[this.head++] = null;
      this.sizeBytes -= sizeBytes;
    }
    if (2 * this.head > this.links.length) [this.links, this.head] = [this.links.slice(this.head), 0];
    return parts;
  }

  /** All its rows, which stay in it. */
  chunks(): Changes[] {
    return (this.links.slice(this.head) as Link[]).map(({ chunk }, at) =>
      saveChanges(sliceChanges(chunk, at === 0 ? this.taken : 0, chunk.length)),
    );
  }

  private bytesOf({ length, columns }: Changes): number {
    let bytes = 8 * length * (this.weighed.length + 1);
    for (const [at, { type }] of this.weighed.entries()) {
      const values = columns[at];
      if (Array.isArray(values)) for (let row = 0; row < length; row++) bytes += boxedBytes(type.kind, values[row]);
    }
    return bytes;
  }
}
