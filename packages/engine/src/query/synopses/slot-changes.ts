import type { PlanColumn } from "@millrace/shared/cql";
import type { Column } from "../../columns/rows.ts";
import type { Changes } from "../kernel.ts";
import { NONE } from "./slots.ts";
import { isPackedType } from "./values.ts";

/** One call's output while it is still slot numbers: for each change a slot, and a detail such as a second slot. */
export class SlotChanges {
  length = 0;
  private time: Float64Array;
  private diff: Float64Array;
  private slotList: Int32Array;
  private detailList: Int32Array;
  private hasDeletions = false;

  constructor(expectedRows: number) {
    const capacity = Math.max(expectedRows, 8);
    this.time = new Float64Array(capacity);
    this.diff = new Float64Array(capacity);
    this.slotList = new Int32Array(capacity);
    this.detailList = new Int32Array(capacity);
  }

  get slots(): Int32Array {
    return this.slotList.subarray(0, this.length);
  }

  get details(): Int32Array {
    return this.detailList.subarray(0, this.length);
  }

  /** Inserts so many copies, or deletes them if the number is negative. */
  add(time: number, copies: number, slot: number, detail = 0): void {
    const end = this.length + Math.abs(copies);
    if (end > this.time.length) this.grow(2 * end);
    if (copies < 0) this.hasDeletions = true;
    let at = this.length;
    for (; at < end; at++) {
      this.time[at] = time;
      this.diff[at] = copies < 0 ? -1 : 1;
      this.slotList[at] = slot;
      this.detailList[at] = detail;
    }
    this.length = at;
  }

  finish(columns: readonly Column[]): Changes {
    const { length } = this;
    const diff = this.hasDeletions ? this.diff.subarray(0, length) : undefined;
    return { length, columns, time: this.time.subarray(0, length), diff };
  }

  private grow(capacity: number): void {
    const moved = <Numbers extends Float64Array | Int32Array>(from: Numbers, to: Numbers): Numbers => {
      to.set(from);
      return to;
    };
    this.time = moved(this.time, new Float64Array(capacity));
    this.diff = moved(this.diff, new Float64Array(capacity));
    this.slotList = moved(this.slotList, new Int32Array(capacity));
    this.detailList = moved(this.detailList, new Int32Array(capacity));
  }
}

/** The values at these slots, NULL for NONE, in the form of the declared columns from `offset` on. */
export function gather(
  stored: readonly Column[],
  slots: Int32Array,
  declared: readonly PlanColumn[],
  offset = 0,
): Column[] {
  return stored.map((column, at) =>
    (isPackedType(declared[offset + at].type) ? gatherNumbers : gatherValues)(column, slots),
  );
}

function gatherNumbers(column: Column, slots: Int32Array): Float64Array {
  const numbers = new Float64Array(slots.length);
  for (let row = 0; row < slots.length; row++)
    numbers[row] = slots[row] === NONE ? NaN : (column[slots[row]] as number);
  return numbers;
}

function gatherValues(column: Column, slots: Int32Array): unknown[] {
  const values = new Array<unknown>(slots.length);
  for (let row = 0; row < slots.length; row++) values[row] = slots[row] === NONE ? null : column[slots[row]];
  return values;
}
