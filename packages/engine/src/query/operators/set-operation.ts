import type { SetNode } from "@millrace/shared/cql";
import { pickNumbers } from "../../columns/rows.ts";
import { changesBefore, endOfInstant, mergeChanges, reachWithin, timeAt } from "../changes.ts";
import type { Advance, Changes, Kernel, SynopsisSize } from "../kernel.ts";
import { RowSlots, sizeOf } from "../synopses/row-slots.ts";
import { restoreBag, saveBag, scatter, type SavedBag } from "../synopses/saved-rows.ts";
import { gather, SlotChanges } from "../synopses/slot-changes.ts";
import type { PerSlot } from "../synopses/slots.ts";

/** Within an instant, the left rows come first. */
export const UNION_ALL: Kernel = {
  isRowByRow: false,
  synopsis: { rows: 0, sizeBytes: 0 },
  advance(inputs, until, maxRows) {
    const reached = reachWithin(inputs, until, maxRows);
    return { output: mergeChanges(changesBefore(inputs[0], reached), changesBefore(inputs[1], reached)), reached };
  },
};

/** The rows of both sides together, and how many of each row's copies are on the right. */
interface SavedSides extends SavedBag {
  readonly onRight: Float64Array;
}

/** The other set operations: a row's copies in the result follow from its copies on each side. */
export class SetOperation implements Kernel {
  readonly isRowByRow = false;
  /** A row's uses are its copies on both sides together. */
  private readonly rows: RowSlots;
  private readonly onRight: PerSlot<Float64Array>;
  private readonly shown: PerSlot<Float64Array>;

  constructor(private readonly node: SetNode) {
    this.rows = new RowSlots(node.columns.map(({ type }) => type));
    this.onRight = this.rows.numbers();
    this.shown = this.rows.numbers();
  }

  get synopsis(): SynopsisSize {
    return sizeOf([this.rows]);
  }

  advance(inputs: readonly Changes[], until: number, maxRows: number): Advance {
    const reached = reachWithin(inputs, until, maxRows);
    const [left, right] = inputs.map((input) => changesBefore(input, reached));
    const [leftSlots, rightSlots] = [this.rows.place(left), this.rows.place(right)];
    const [uses, onRight] = [this.rows.uses.values, this.onRight.values];
    const output = new SlotChanges(left.length + right.length);
    for (let inLeft = 0, inRight = 0; inLeft < left.length || inRight < right.length;) {
      const time = Math.min(timeAt(left, inLeft), timeAt(right, inRight));
      const leftEnd = endOfInstant(left, inLeft, time);
      const rightEnd = endOfInstant(right, inRight, time);
      for (let row = inLeft; row < leftEnd; row++) uses[leftSlots[row]] += left.diff ? left.diff[row] : 1;
      for (let row = inRight; row < rightEnd; row++) {
        const change = right.diff ? right.diff[row] : 1;
        uses[rightSlots[row]] += change;
        onRight[rightSlots[row]] += change;
      }
      for (; inLeft < leftEnd; inLeft++) this.settle(time, leftSlots[inLeft], output);
      for (; inRight < rightEnd; inRight++) this.settle(time, rightSlots[inRight], output);
    }
    const changes = output.finish(gather(this.rows.columns, output.slots, this.node.columns));
    this.rows.sweep(leftSlots, rightSlots);
    return { output: changes, reached };
  }

  save(): SavedSides {
    const slots = this.rows.used();
    return { ...saveBag(this.rows, slots), onRight: pickNumbers(this.onRight.values, slots) };
  }

  restore(saved: SavedSides): void {
    const { copies, onRight } = saved;
    const slots = restoreBag(this.rows, saved);
    scatter(this.onRight, slots, onRight);
    slots.forEach((slot, row) => (this.shown.values[slot] = this.copiesOf(copies[row] - onRight[row], onRight[row])));
  }

  private settle(time: number, slot: number, output: SlotChanges): void {
    const right = this.onRight.values[slot];
    const copies = this.copiesOf(this.rows.uses.values[slot] - right, right);
    output.add(time, copies - this.shown.values[slot], slot);
    this.shown.values[slot] = copies;
  }

  private copiesOf(left: number, right: number): number {
    const { operator, all } = this.node;
    if (operator === "union") return Math.min(left + right, 1);
    if (operator === "intersect") return Math.min(left, right, all ? Infinity : 1);
    return all ? Math.max(left - right, 0) : Number(left > 0 && right === 0);
  }
}
