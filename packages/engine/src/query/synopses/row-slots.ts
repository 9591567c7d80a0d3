import type { SqlType } from "@millrace/shared/cql";
import type { Column, Rows } from "../../columns/rows.ts";
import type { SynopsisSize } from "../kernel.ts";
import { compilePlacing, type Placing } from "./placing-code.ts";
import { Slots, type PerSlot } from "./slots.ts";
import { boxedBytes } from "./values.ts";

/**
 * Slots that each hold a row. If they are `distinct`, equal rows share a slot, found through a hash index with linear
 * probing that is at most half full:
 *
 *   index   [hash, slot + 1] [0, 0] [hash, slot + 1] …
 */
export class RowSlots extends Slots {
  private readonly stored: PerSlot<Column>[];
  private readonly hashes: PerSlot<Int32Array> | null;
  private readonly placing: Placing;
  private index = new Int32Array(0);
  private valueBytes = 0;

  constructor(
    private readonly types: readonly SqlType[],
    distinct = true,
  ) {
    super();
    this.stored = types.map((type) => this.column(type));
    this.hashes = distinct ? this.integers() : null;
    for (const array of [...this.stored, this.hashes])
      if (array && !Array.isArray(array.values)) this.unblanked.add(array);
    this.placing = compilePlacing(types, distinct);
    this.resize(this.capacity);
  }

  get columns(): Column[] {
    return this.stored.map(({ values }) => values);
  }

  override get sizeBytes(): number {
    return super.sizeBytes + this.index.byteLength + this.valueBytes;
  }

  /** The slot of each row, made of the picked columns or of all. New slots have no uses yet. */
  place({ length, columns }: Rows, picked?: readonly number[]): Int32Array {
    const source = picked ? picked.map((at) => columns[at]) : columns;
    const slots = new Int32Array(length);
    for (let row = 0; row < length;) {
      const { count, free, index } = this;
      row = this.placing(source, row, slots, this.columns, free, this, index, this.hashes?.values, this.isTaken.values);
      this.valueBytes += this.bytesOfValues(free, count, this.count);
      if (row < length) this.grow(length - row);
    }
    return slots;
  }

  protected override release(slots: Int32Array): void {
    this.valueBytes -= this.bytesOfValues(slots, 0, slots.length);
    if (this.hashes) for (let at = 0; at < slots.length; at++) this.unindex(slots[at], this.hashes.values[slots[at]]);
    super.release(slots);
  }

  protected override resize(capacity: number): void {
    super.resize(capacity);
    if (!this.hashes) return;
    const index = (this.index = new Int32Array(4 * capacity));
    const hashes = this.hashes.values;
    const mask = index.length - 2;
    for (let slot = 0; slot < this.count; slot++) {
      let at = hashes[slot] & mask;
      while (index[at + 1] !== 0) at = (at + 2) & mask;
      index[at] = hashes[slot];
      index[at + 1] = slot + 1;
    }
  }

  /** Later entries move up into the hole, so that the index needs no tombstones. */
  private unindex(slot: number, hash: number): void {
    const { index } = this;
    const mask = index.length - 2;
    let hole = hash & mask;
    while (index[hole + 1] !== slot + 1) hole = (hole + 2) & mask;
    for (let at = (hole + 2) & mask; index[at + 1] !== 0; at = (at + 2) & mask) {
      if (((at - (index[at] & mask)) & mask) < ((at - hole) & mask)) continue;
      index[hole] = index[at];
      index[hole + 1] = index[at + 1];
      hole = at;
    }
    index[hole + 1] = 0;
  }

  private bytesOfValues(slots: Int32Array, from: number, to: number): number {
    let bytes = 0;
    for (let column = 0; column < this.types.length; column++) {
      const { values } = this.stored[column];
      if (values instanceof Float64Array) continue;
      for (let at = from; at < to; at++) bytes += boxedBytes(this.types[column].kind, values[slots[at]]);
    }
    return bytes;
  }
}

/** The size of a synopsis whose entries lie in `holders`, and which `indexes` only help to find. */
export function sizeOf(holders: readonly Slots[], indexes: readonly Slots[] = []): SynopsisSize {
  return {
    rows: holders.reduce((sum, { count }) => sum + count, 0),
    sizeBytes: [...holders, ...indexes].reduce((sum, { sizeBytes }) => sum + sizeBytes, 0),
  };
}
