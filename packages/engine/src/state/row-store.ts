import { sharedFloat64, sharedInt32 } from "../threads/shared-arrays.ts";
import { copyCells, readCells, writeCells } from "./cells.ts";
import { hashInt, hashKey, type KeyParts } from "./keys.ts";
import { FREE, type RowLayout } from "./row-layout.ts";
import { ValueHeap } from "./value-heap.ts";

export const NO_ROW = -1;
export const MIN_CAPACITY = 64;

export interface RowMemory {
  readonly cells: Float64Array;
  readonly index: Int32Array;
  readonly marks: Int32Array;
  readonly heap: ArrayBufferLike;
}

/**
 * Numbered rows in shared memory, and a hash index from keys to their numbers. Any thread may find and read rows; only
 * the coordinator adds or removes them, while no worker is at work.
 */
export class RowStore {
  cells = sharedFloat64(0);
  /** Open addressing with linear probing, at most half full. A slot holds a row's number plus one, or 0. */
  index = sharedInt32(0);
  /** A word for each row, where the scheduler notes the last operation on it. */
  marks = sharedInt32(0);
  heap = new ValueHeap();
  shift = 0;
  /** Rows from here on have never been used. */
  end = 0;
  /** Rows that aren't free. */
  size = 0;
  /** A free row's first cell holds the next one. */
  private firstFree = NO_ROW;
  private firstKeys = new Float64Array(0);
  readonly stride: number;

  constructor(readonly layout: RowLayout) {
    this.stride = layout.stride;
    this.resize(MIN_CAPACITY);
  }

  get capacity(): number {
    return this.marks.length;
  }

  get memory(): RowMemory {
    return { cells: this.cells, index: this.index, marks: this.marks, heap: this.heap.bytes.buffer };
  }

  adopt({ cells, index, marks, heap }: RowMemory): void {
    this.cells = cells;
    this.index = index;
    this.marks = marks;
    this.heap = new ValueHeap(heap);
    this.shift = Math.clz32(index.length) + 1;
  }

  find(parts: KeyParts): number {
    const { cells, index, stride } = this;
    const { hasIntKey } = this.layout;
    const hash = hasIntKey ? hashInt(parts[0] as number) : hashKey(parts);
    const firstCell = hasIntKey ? (parts[0] as number) : hash;
    for (let slot = hash >>> this.shift; ; slot = (slot + 1) & (index.length - 1)) {
      const row = index[slot] - 1;
      if (row === NO_ROW) return row;
      if (cells[row * stride] === firstCell && (hasIntKey || this.hasKey(row, parts))) return row;
    }
  }

  /** For a table with an int key: finds `keys[n]`, and puts its row in `rows[places[n]]`. */
  findInts(keys: Float64Array, count: number, rows: Int32Array, places: Int32Array): void {
    const { cells, index, stride, shift } = this;
    if (this.firstKeys.length < count) this.firstKeys = new Float64Array(keys.length);
    const { firstKeys } = this;
    // No branch in these two loops depends on what they load, so the processor has many loads under way at once.
    for (let at = 0; at < count; at++) rows[places[at]] = index[hashInt(keys[at]) >>> shift] - 1;
    for (let at = 0; at < count; at++) firstKeys[at] = cells[Math.max(rows[places[at]], 0) * stride];
    for (let at = 0; at < count; at++) {
      if (firstKeys[at] === keys[at]) continue;
      let slot = hashInt(keys[at]) >>> shift;
      let row: number;
      while ((row = index[slot] - 1) !== NO_ROW && cells[row * stride] !== keys[at])
        slot = (slot + 1) & (index.length - 1);
      rows[places[at]] = row;
    }
  }

  /** Adds an absent row for a key that has none. */
  add(parts: KeyParts): number {
    if (this.firstFree === NO_ROW && this.end === this.capacity) this.resize(2 * this.capacity);
    const { cells, layout } = this;
    const row = this.firstFree === NO_ROW ? this.end++ : this.firstFree;
    const at = row * this.stride;
    if (row === this.firstFree) this.firstFree = cells[at] | 0;
    cells[at + layout.historyAt] = 0;
    if (layout.hasIntKey) {
      cells[at] = (parts[0] as number) + 0;
    } else {
      cells[at] = hashKey(parts);
      layout.plan.keyFields.forEach(({ type }, field) => {
        writeCells(type, cells, at + layout.keyOffsets[field], parts[field], (text) => this.heap.put(text));
      });
    }
    copyCells(layout.absentVersion, 0, cells, at + layout.versionAt, layout.versionWidth);
    this.size++;
    this.enter(row);
    return row;
  }

  remove(row: number): void {
    const { index } = this;
    const mask = index.length - 1;
    let hole = this.homeSlot(row);
    while (index[hole] !== row + 1) hole = (hole + 1) & mask;
    // Later entries move back into the hole, so that lookups need no tombstones.
    for (let slot = (hole + 1) & mask; index[slot] !== 0; slot = (slot + 1) & mask) {
      if (((slot - this.homeSlot(index[slot] - 1)) & mask) < ((slot - hole) & mask)) continue;
      index[hole] = index[slot];
      hole = slot;
    }
    index[hole] = 0;
    this.cells[row * this.stride] = this.firstFree;
    this.cells[row * this.stride + this.layout.versionAt] = FREE;
    this.firstFree = row;
    this.size--;
  }

  isFree(row: number): boolean {
    return this.cells[row * this.stride + this.layout.versionAt] === FREE;
  }

  /** Closes the gaps that free rows leave and shrinks to this capacity. Returns each old row's new number. */
  pack(capacity: number): Int32Array {
    const moved = new Int32Array(this.end).fill(NO_ROW);
    let next = 0;
    for (let row = 0; row < this.end; row++) {
      if (this.isFree(row)) continue;
      copyCells(this.cells, row * this.stride, this.cells, next * this.stride, this.stride);
      moved[row] = next++;
    }
    this.end = next;
    this.firstFree = NO_ROW;
    this.resize(capacity);
    return moved;
  }

  /** There are no free rows below `end` when this is called. */
  private resize(capacity: number): void {
    const cells = sharedFloat64(capacity * this.stride);
    cells.set(this.cells.subarray(0, this.end * this.stride));
    const marks = sharedInt32(capacity);
    marks.set(this.marks.subarray(0, this.end));
    this.cells = cells;
    this.marks = marks;
    this.index = sharedInt32(2 * capacity);
    this.shift = Math.clz32(this.index.length) + 1;
    for (let row = 0; row < this.end; row++) this.enter(row);
  }

  private enter(row: number): void {
    const { index } = this;
    let slot = this.homeSlot(row);
    while (index[slot] !== 0) slot = (slot + 1) & (index.length - 1);
    index[slot] = row + 1;
  }

  private homeSlot(row: number): number {
    const firstCell = this.cells[row * this.stride];
    return (this.layout.hasIntKey ? hashInt(firstCell) : firstCell) >>> this.shift;
  }

  private hasKey(row: number, parts: KeyParts): boolean {
    const { keyOffsets, plan } = this.layout;
    for (let field = 0; field < parts.length; field++) {
      const { type } = plan.keyFields[field];
      const at = row * this.stride + keyOffsets[field];
      const part = parts[field];
      const inHeap = typeof part === "string" && type.defaultValue === undefined;
      if (inHeap ? !this.heap.holdsText(this.cells[at], part) : readCells(type, this.cells, at, this.heap) !== part)
        return false;
    }
    return true;
  }
}
