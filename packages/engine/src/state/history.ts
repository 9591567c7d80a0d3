import { sharedFloat64 } from "../threads/shared-arrays.ts";
import { copyCells, type Boxes } from "./cells.ts";
import type { RowValues } from "./row-layout.ts";
import type { RowStore } from "./row-store.ts";

export interface PastVersion {
  readonly time: number;
  readonly row: RowValues | null;
}

/** The ring as it was at one moment. `offsetOf(0)` is where its oldest entry starts. */
export interface HistoryCopy {
  readonly ring: Float64Array;
  readonly length: number;
  readonly offsetOf: (place: number) => number;
}

/* An entry of the ring: | time | the same row's previous entry | row | version | */
export const TIME = 0;
const PREVIOUS = 1;
export const ROW = 2;
export const VERSION = 3;
/** The ring's first cell, ahead of its entries, holds the number of the oldest one, so that workers see it. */
const OLDEST = 0;
const MIN_ENTRIES = 64;

/** The committed versions that window reads can still see: a ring in commit order, with a chain for each row. */
export class History {
  ring: Float64Array;
  /** Entries are numbered from 1 and numbers are never reused, so a stale link is simply below OLDEST. */
  private next = 1;
  private readonly width: number;

  constructor(private readonly rows: RowStore) {
    this.width = VERSION + rows.layout.versionWidth;
    this.ring = sharedFloat64(1 + MIN_ENTRIES * this.width);
    this.ring[OLDEST] = 1;
  }

  /** Notes a row's newest version, which lies in `source` at `versionAt`. */
  append(row: number, time: number, source: Float64Array, versionAt: number): void {
    if (this.next - this.ring[OLDEST] === this.capacity) this.resize(2 * this.capacity);
    const { cells, layout, stride } = this.rows;
    const at = this.offsetOf(this.next);
    this.ring[at + TIME] = time;
    this.ring[at + PREVIOUS] = cells[row * stride + layout.historyAt];
    this.ring[at + ROW] = row;
    copyCells(source, versionAt, this.ring, at + VERSION, layout.versionWidth);
    cells[row * stride + layout.historyAt] = this.next++;
  }

  holds(row: number): boolean {
    return this.newestOf(row) >= this.ring[OLDEST];
  }

  /** Adds the row's versions from `since` on to the list, newest first. */
  collect(row: number, since: number, boxes: Boxes, versions: PastVersion[]): void {
    const { ring } = this;
    for (let entry = this.newestOf(row); entry >= ring[OLDEST];) {
      const at = this.offsetOf(entry);
      if (ring[at + TIME] < since) return;
      versions.push({ time: ring[at + TIME], row: this.rows.layout.readVersion(ring, at + VERSION, boxes) });
      entry = ring[at + PREVIOUS];
    }
  }

  /** Frees the versions before this time, telling `dropped` of each. */
  trim(before: number, dropped: (row: number, cells: Float64Array, versionAt: number) => void): void {
    const { ring } = this;
    for (; ring[OLDEST] < this.next; ring[OLDEST]++) {
      const at = this.offsetOf(ring[OLDEST]);
      if (ring[at + TIME] >= before) break;
      dropped(ring[at + ROW], ring, at + VERSION);
    }
    let { capacity } = this;
    while (capacity > MIN_ENTRIES && 8 * (this.next - ring[OLDEST]) < capacity) capacity /= 2;
    if (capacity < this.capacity) this.resize(capacity);
  }

  copy(): HistoryCopy {
    const { capacity } = this;
    const oldest = this.ring[OLDEST];
    const offsetOf = (place: number): number => this.offsetOf(oldest + place, capacity);
    return { ring: this.ring.slice(), length: this.next - oldest, offsetOf };
  }

  /** Follows a compaction of the table. */
  relocate(movedRows: Int32Array, moveBoxes: (cells: Float64Array, versionAt: number) => void): void {
    for (let entry = this.ring[OLDEST]; entry < this.next; entry++) {
      const at = this.offsetOf(entry);
      this.ring[at + ROW] = movedRows[this.ring[at + ROW]];
      moveBoxes(this.ring, at + VERSION);
    }
  }

  private get capacity(): number {
    return (this.ring.length - 1) / this.width;
  }

  private newestOf(row: number): number {
    return this.rows.cells[row * this.rows.stride + this.rows.layout.historyAt];
  }

  private offsetOf(entry: number, capacity = this.capacity): number {
    return 1 + (entry & (capacity - 1)) * this.width;
  }

  private resize(capacity: number): void {
    const ring = sharedFloat64(1 + capacity * this.width);
    ring[OLDEST] = this.ring[OLDEST];
    for (let entry = ring[OLDEST]; entry < this.next; entry++) {
      copyCells(this.ring, this.offsetOf(entry), ring, this.offsetOf(entry, capacity), this.width);
    }
    this.ring = ring;
  }
}
