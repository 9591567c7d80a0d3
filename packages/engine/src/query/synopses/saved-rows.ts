import { pickNumbers, pickRows, type Column, type Rows } from "../../columns/rows.ts";
import type { Changes } from "../kernel.ts";
import type { RowSlots } from "./row-slots.ts";
import type { PerSlot } from "./slots.ts";

/** A stored bag: rows, and how many copies of each there are. */
export interface SavedBag extends Rows {
  readonly copies: Float64Array;
}

/** For slots whose uses are their copies. */
export function saveBag(rows: RowSlots, slots: Int32Array = rows.used()): SavedBag {
  return { ...rowsAt(rows, slots), copies: pickNumbers(rows.uses.values, slots) };
}

/** Returns the slot of each row. */
export function restoreBag(rows: RowSlots, bag: SavedBag): Int32Array {
  const slots = rows.place(bag);
  scatter(rows.uses, slots, bag.copies);
  return slots;
}

/** A bag as one instant's changes, each of which adds all the copies of its row. */
export function asChanges({ length, columns, copies }: SavedBag): Changes {
  return { length, columns, time: new Float64Array(length), diff: copies };
}

export function rowsAt({ capacity, columns }: RowSlots, slots: ArrayLike<number>): Rows {
  return pickRows({ length: capacity, columns }, slots);
}

export function valuesAt(values: Column, slots: ArrayLike<number>): Column {
  return pickRows({ length: values.length, columns: [values] }, slots).columns[0];
}

export function scatter({ values }: PerSlot<Column>, slots: Int32Array, saved: Column): void {
  for (let at = 0; at < slots.length; at++) values[slots[at]] = saved[at];
}

/** Nothing but the changes themselves. They never change, so they needn't be copied. */
export function saveChanges({ length, columns, time, diff }: Changes): Changes {
  const exact = (column: Column): Column => {
    if (column.length === length) return column;
    return column instanceof Float64Array ? column.subarray(0, length) : column.slice(0, length);
  };
  return { length, columns: columns.map(exact), time: time.subarray(0, length), diff: diff?.subarray(0, length) };
}
