import type { TablePlan } from "../plan/plan.ts";
import { powerOfTwoAtLeast } from "../threads/shared-arrays.ts";
import { copyCells, isHeapReference } from "./cells.ts";
import type { ExpiryIndex } from "./expiry-index.ts";
import { History } from "./history.ts";
import { compareKeys, type KeyParts } from "./keys.ts";
import { ABSENT, PRESENT, RowLayout, type RowValues } from "./row-layout.ts";
import { MIN_CAPACITY, NO_ROW, RowStore, type RowMemory } from "./row-store.ts";
import { LocalScratch, type Scratch } from "./scratch.ts";
import { ValueHeap } from "./value-heap.ts";

/** A consumer of a table's committed changes, which come in serial order. */
export interface TableObserver {
  /** The row holds its new version; its old one lies in `before` at `beforeAt`. */
  changed(row: number, before: Float64Array, beforeAt: number, time: number, transaction: number): void;
  /** Rows were renumbered, between batches. */
  moved?(newRows: Int32Array): void;
}

export interface TableMemory extends RowMemory {
  readonly history: Float64Array | null;
}

const MIN_GARBAGE_BYTES = 2 ** 16;

/** A table's rows through their life: reserved for a batch, changed by commits, and given back once absent. */
export class Table extends RowStore {
  readonly history: History | null;
  readonly observers: TableObserver[] = [];
  /** On the coordinator, once the operators are wired. */
  expiry: ExpiryIndex | null = null;
  /** By row, from a snapshot, until the expiry index has taken them. */
  restoredDue: Float64Array | null = null;
  /** Where uncommitted text lies. The executor sets it for each batch. */
  scratch: Scratch = new LocalScratch();
  /** Rows that may be absent when the batch ends. */
  private readonly doubtful: number[] = [];

  constructor(readonly plan: TablePlan) {
    super(new RowLayout(plan));
    this.history = plan.windowMs === null ? null : new History(this);
  }

  /** Whether a commit must call `committed`. Otherwise writing the cells is all there is to it. */
  get tracksChanges(): boolean {
    return this.observers.length > 0 || this.history !== null || this.layout.boxedInVersion.length > 0;
  }

  get sizeBytes(): number {
    const { cells, index, marks, heap, history } = this.memory;
    const rowBytes = cells.byteLength + index.byteLength + marks.byteLength + heap.byteLength;
    return rowBytes + (history?.byteLength ?? 0) + (this.expiry?.sizeBytes ?? 0);
  }

  override get memory(): TableMemory {
    return { ...super.memory, history: this.history?.ring ?? null };
  }

  override adopt(memory: TableMemory): void {
    super.adopt(memory);
    if (this.history && memory.history) this.history.ring = memory.history;
  }

  /** The value behind a text or JSON cell. */
  get(reference: number): unknown {
    return reference > 0 ? this.heap.get(reference) : this.scratch.get(-reference);
  }

  readonly boxInScratch = (value: unknown): number => -this.scratch.put(value);

  /** The key's row. A missing key gets an absent one, which lasts until the batch ends unless it is written. */
  reserve(parts: KeyParts): number {
    const found = this.find(parts);
    return found === NO_ROW ? this.mayBeAbsent(this.add(parts)) : found;
  }

  mayBeAbsent(row: number): number {
    this.doubtful.push(row);
    return row;
  }

  versionAt(row: number): number {
    return row * this.stride + this.layout.versionAt;
  }

  exists(row: number): boolean {
    return this.cells[this.versionAt(row)] === PRESENT;
  }

  keyOf(row: number): unknown[] {
    return this.layout.readKey(this.cells, row * this.stride, this);
  }

  valuesOf(row: number): RowValues | null {
    return this.layout.readVersion(this.cells, this.versionAt(row), this);
  }

  /** Sets a row outside any transaction. Observers aren't told. */
  load(row: number, values: RowValues | null): void {
    this.layout.writeVersion(this.cells, this.versionAt(row), values, (value) => this.heap.put(value));
  }

  /** Makes a version that a transaction left in the row permanent, and tells the observers. */
  committed(row: number, before: Float64Array, beforeAt: number, time: number, transaction: number): void {
    const { cells, heap } = this;
    const at = this.versionAt(row);
    if (cells[at] === ABSENT && before[beforeAt] === ABSENT) return;
    for (const offset of this.layout.boxedInVersion) {
      const old = before[beforeAt + offset];
      if (cells[at + offset] === old) continue;
      if (isHeapReference(old)) heap.discard(old);
      if (cells[at + offset] < 0) cells[at + offset] = heap.put(this.get(cells[at + offset]));
    }
    this.history?.append(row, time, cells, at);
    for (const observer of this.observers) observer.changed(row, before, beforeAt, time, transaction);
  }

  /** Gives back what the batch left unused. No later transaction comes before `time`. */
  endBatch(time: number): void {
    const { layout, doubtful } = this;
    this.history?.trim(time - (this.plan.windowMs ?? 0), (row, cells, versionAt) => {
      this.discardBoxes(cells, versionAt, layout.boxedInVersion);
      if (cells[versionAt] === ABSENT) doubtful.push(row);
    });
    for (const row of doubtful) {
      if (this.cells[this.versionAt(row)] !== ABSENT || this.history?.holds(row)) continue;
      this.discardBoxes(this.cells, row * this.stride, layout.boxedInRow);
      this.remove(row);
    }
    // Room for as many keys as this batch reserved keeps the table from shrinking and growing in turn.
    const needed = Math.max(MIN_CAPACITY, powerOfTwoAtLeast(2 * (this.size + Math.min(doubtful.length, 2 ** 14))));
    doubtful.length = 0;
    const { garbageBytes, usedBytes } = this.heap;
    const mostlyGarbage = garbageBytes > usedBytes / 2 && garbageBytes > MIN_GARBAGE_BYTES + this.end;
    if (2 * needed <= this.capacity || mostlyGarbage) this.compact(Math.min(needed, this.capacity));
  }

  /** The existing rows, in key order. */
  sortedRows(): Int32Array {
    const { cells, stride } = this;
    const rows = new Int32Array(this.end).map((_, row) => row).filter((row) => this.exists(row));
    if (this.layout.hasIntKey) return rows.sort((a, b) => cells[a * stride] - cells[b * stride]);
    const keys = new Array<KeyParts>(this.end);
    for (const row of rows) keys[row] = this.keyOf(row);
    return rows.sort((a, b) => compareKeys(keys[a], keys[b]));
  }

  /** Copies a version into a row, as a commit or a rollback does. */
  overwrite(row: number, from: Float64Array, fromAt: number): void {
    copyCells(from, fromAt, this.cells, this.versionAt(row), this.layout.versionWidth);
  }

  private discardBoxes(cells: Float64Array, at: number, offsets: readonly number[]): void {
    for (const offset of offsets) if (isHeapReference(cells[at + offset])) this.heap.discard(cells[at + offset]);
  }

  private compact(capacity: number): void {
    const { layout, heap: old } = this;
    const newRows = this.pack(capacity);
    this.heap = ValueHeap.withRoomFor(3 * Math.max(0, old.usedBytes - old.garbageBytes));
    const moveBoxes = (cells: Float64Array, at: number, offsets: readonly number[]): void => {
      for (const offset of offsets) {
        if (isHeapReference(cells[at + offset])) cells[at + offset] = old.moveTo(this.heap, cells[at + offset]);
      }
    };
    for (let row = 0; row < this.end; row++) moveBoxes(this.cells, row * this.stride, layout.boxedInRow);
    this.history?.relocate(newRows, (cells, at) => moveBoxes(cells, at, layout.boxedInVersion));
    for (const observer of this.observers) observer.moved?.(newRows);
  }
}
