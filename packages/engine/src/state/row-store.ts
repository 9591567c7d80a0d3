import { powerOfTwoAtLeast, sharedFloat64, sharedInt32 } from "../threads/shared-arrays.ts";
import { copyCells, readCells, writeCells } from "./cells.ts";
import { hashInt, hashKey, type KeyParts } from "./keys.ts";
import { FREE, type RowLayout } from "./row-layout.ts";
import { ValueHeap } from "./value-heap.ts";

export const NO_ROW = -1;
export const MIN_CAPACITY = 64;

export interface RowMemory {
  readonly cells: Float64Array;
  readonly index: Int32Array;
  readonly isDirect: boolean;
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
  /**
   * An int key's slot is its own low bits, for as long as no two keys share one. Ids that count up then fill a small
   * part of the index, and need no probing. The first collision brings in the hash, until the next resize.
   */
  isDirect = false;
  /** A word for each row, where the scheduler notes the last operation on it. */
  marks = sharedInt32(0);
  heap = new ValueHeap();
  private shift = 0;
  /** Rows from here on have never been used. */
  end = 0;
  /** Rows that aren't free. */
  size = 0;
  /** A free row's first cell holds the next one. */
  private firstFree = NO_ROW;
  readonly stride: number;

  constructor(readonly layout: RowLayout) {
    this.stride = layout.stride;
    this.resize(MIN_CAPACITY);
  }

  get capacity(): number {
    return this.marks.length;
  }

  get memory(): RowMemory {
    const { cells, index, isDirect, marks } = this;
    return { cells, index, isDirect, marks, heap: this.heap.bytes.buffer };
  }

  adopt({ cells, index, isDirect, marks, heap }: RowMemory): void {
    this.cells = cells;
    this.index = index;
    this.isDirect = isDirect;
    this.marks = marks;
    this.heap = new ValueHeap(heap);
    this.shift = Math.clz32(index.length) + 1;
  }

  find(parts: KeyParts): number {
    if (this.layout.hasIntKey) return this.findInt(parts[0] as number);
    const { cells, index, stride } = this;
    const hash = hashKey(parts);
    for (let slot = hash >>> this.shift; ; slot = (slot + 1) & (index.length - 1)) {
      const row = index[slot] - 1;
      if (row === NO_ROW || (cells[row * stride] === hash && this.hasKey(row, parts))) return row;
    }
  }

  findInt(key: number): number {
    const { cells, index, stride } = this;
    for (let slot = this.slotOfInt(key); ; slot = (slot + 1) & (index.length - 1)) {
      const row = index[slot] - 1;
      if (row === NO_ROW || cells[row * stride] === key) return row;
      if (this.isDirect) return NO_ROW;
    }
  }

  slotOfInt(key: number): number {
    return this.isDirect ? key & (this.index.length - 1) : hashInt(key) >>> this.shift;
  }

  /** Spares a new store from growing step by step. */
  makeRoom(rows: number): void {
    if (rows > this.capacity) this.resize(powerOfTwoAtLeast(rows));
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
    if (!this.enter(row)) this.switchToHash();
    return row;
  }

  /** Takes in the rows from `end` on, whose keys and versions have been written, but not their hashes. */
  addFilled(count: number): void {
    const { cells, stride, layout } = this;
    for (let left = count; left > 0; left--) {
      const row = this.end++;
      if (!layout.hasIntKey) cells[row * stride] = hashKey(layout.readKey(cells, row * stride, this.heap));
      this.size++;
      if (!this.enter(row)) this.switchToHash();
    }
  }

  remove(row: number): void {
    const { index } = this;
    const mask = index.length - 1;
    let hole = this.homeSlot(row);
    while (index[hole] !== row + 1) hole = (hole + 1) & mask;
    // Later entries move back into the hole, so that lookups need no tombstones.
    for (let slot = (hole + 1) & mask; !this.isDirect && index[slot] !== 0; slot = (slot + 1) & mask) {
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
    this.isDirect = this.layout.hasIntKey;
    this.enterAll();
  }

  private enterAll(): void {
    for (let row = 0; row < this.end; row++) if (!this.isFree(row) && !this.enter(row)) return this.switchToHash();
  }

  private switchToHash(): void {
    this.isDirect = false;
    this.index.fill(0);
    this.enterAll();
  }

  /** False if the index is direct and the row's slot is taken. */
  private enter(row: number): boolean {
    const { index } = this;
    let slot = this.homeSlot(row);
    if (this.isDirect && index[slot] !== 0) return false;
    while (index[slot] !== 0) slot = (slot + 1) & (index.length - 1);
    index[slot] = row + 1;
    return true;
  }

  private homeSlot(row: number): number {
    const firstCell = this.cells[row * this.stride];
    return this.layout.hasIntKey ? this.slotOfInt(firstCell) : firstCell >>> this.shift;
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
