import type { PlanColumn } from "@millrace/shared/cql";
import type { SynopsisSize } from "../kernel.ts";
import { Chains } from "./chains.ts";
import { byValue, compileRowOrder, sortRows, type RowOrder } from "./row-order.ts";
import { RowSlots, sizeOf } from "./row-slots.ts";
import { NONE, Slots } from "./slots.ts";

/** A relation's current rows, which are sorted only when they are read. A row's uses are its copies. */
export class SortedBag {
  readonly rows: RowSlots;
  copies = 0;
  private readonly present: Chains;
  private readonly order: RowOrder;

  constructor(columns: readonly PlanColumn[]) {
    this.rows = new RowSlots(columns.map(({ type }) => type));
    this.present = new Chains(Slots.single(), this.rows);
    this.order = compileRowOrder(columns, byValue(columns));
  }

  get size(): SynopsisSize {
    return sizeOf([this.rows]);
  }

  apply(slots: Int32Array, diff: Float64Array | undefined, from: number, to: number): void {
    const uses = this.rows.uses.values;
    for (let row = from; row < to; row++) {
      const slot = slots[row];
      const change = diff ? diff[row] : 1;
      if (uses[slot] === 0) this.present.append(0, slot);
      if ((uses[slot] += change) === 0) this.present.remove(0, slot);
      this.copies += change;
    }
  }

  /** A slot for each copy, in the order of the values. */
  sorted(): Int32Array {
    return this.sorter()().slice(0, this.copies);
  }

  /** As `sorted`, for many readings between placing and sweeping. Each overwrites the last, and may be too long. */
  sorter(): () => Int32Array {
    const { present } = this;
    const compare = this.order(this.rows.columns);
    const uses = this.rows.uses.values;
    let slots = new Int32Array(0);
    let spare = slots;
    return () => {
      if (slots.length < this.copies)
        [slots, spare] = [new Int32Array(2 * this.copies), new Int32Array(2 * this.copies)];
      let count = 0;
      for (let slot = present.first(0); slot !== NONE; slot = present.next(slot)) {
        for (let copy = 0; copy < uses[slot]; copy++) slots[count++] = slot;
      }
      sortRows(slots, 0, count, compare, spare);
      return slots;
    };
  }
}
