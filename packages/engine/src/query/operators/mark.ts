import type { MarkNode } from "@millrace/shared/cql";
import type { Column } from "../../columns/rows.ts";
import { isNullAt } from "../synopses/join-keys.ts";
import type { JoinSide } from "../synopses/join-side.ts";
import { gather, type SlotChanges } from "../synopses/slot-changes.ts";
import { NONE } from "../synopses/slots.ts";
import { ORDERS } from "../synopses/values.ts";
import { KeyedOperator, type Tallies } from "./keyed-operator.ts";

export const Truth = { false: 0, true: 1, unknown: 2 } as const;

/** Exists and In. Left rows whose mark may have changed are looked at again when the instant ends. */
export abstract class Mark extends KeyedOperator<MarkNode> {
  protected readonly unsettled: number[] = [];
  private readonly shownCopies = this.left.rows.numbers();
  private readonly shownTruth = this.left.rows.integers();

  /** Of a left row that is present. */
  protected abstract truthOf(slot: number): number;

  protected settle(time: number): void {
    const { output, unsettled } = this;
    const shownCopies = this.shownCopies.values;
    const shownTruth = this.shownTruth.values;
    while (unsettled.length > 0) {
      const slot = unsettled.pop() as number;
      const copies = this.left.rows.uses.values[slot];
      const truth = copies === 0 ? shownTruth[slot] : this.truthOf(slot);
      const staying = truth === shownTruth[slot] ? shownCopies[slot] : 0;
      output.add(time, staying - shownCopies[slot], slot, shownTruth[slot]);
      output.add(time, copies - staying, slot, truth);
      shownCopies[slot] = copies;
      shownTruth[slot] = truth;
    }
  }

  protected columnsOf({ slots, details }: SlotChanges): Column[] {
    const marks = new Float64Array(details.length);
    for (let row = 0; row < marks.length; row++) marks[row] = details[row] === Truth.unknown ? NaN : details[row];
    return [...gather(this.left.columns, slots, this.node.columns), marks];
  }

  /** Whether a row has NULL in the column that In tests. */
  protected testsNull(side: JoinSide, slot: number): boolean {
    const column = this.node.test?.[side.name];
    return column !== undefined && isNullAt(this.node[side.name].columns[column].type, side.columns[column], slot);
  }
}

/** With a condition, each changed row has to meet all rows of its key on the other side. */
export class PairwiseMark extends Mark {
  /** For each left row, how many right rows make its mark true, and how many unknown. */
  private readonly trues = this.left.rows.numbers();
  private readonly unknowns = this.left.rows.numbers();

  protected onChange(time: number, side: JoinSide, row: number, copies: number): void {
    const { left, right } = this;
    const slot = side.slots[row];
    const key = side.keySlots[row];
    const { byKey, rows } = side === left ? right : left;
    if (side === left) {
      this.trues.values[slot] = this.unknowns.values[slot] = 0;
      this.unsettled.push(slot);
    }
    if (key === NONE || (side === left && left.rows.uses.values[slot] === 0)) return;
    for (let partner = byKey.first(key); partner !== NONE; partner = byKey.next(partner)) {
      const partnerCopies = rows.uses.values[partner];
      const leftSlot = side === left ? slot : partner;
      const rightSlot = side === left ? partner : slot;
      if (!this.holds(time, leftSlot, rightSlot, copies * partnerCopies)) continue;
      const truth = this.test(leftSlot, rightSlot);
      if (truth === Truth.false) continue;
      const more = side === left ? partnerCopies : copies;
      const count = ((truth === Truth.true ? this.trues : this.unknowns).values[leftSlot] += more);
      if (count === 0 || count === more) this.unsettled.push(leftSlot);
    }
  }

  protected talliesOf(side: JoinSide): Tallies {
    return side === this.left ? { trues: this.trues, unknowns: this.unknowns } : {};
  }

  protected onRestored(side: JoinSide, row: number): void {
    if (side === this.left) this.unsettled.push(side.slots[row]);
  }

  protected truthOf(slot: number): number {
    return this.trues.values[slot] > 0 ? Truth.true : this.unknowns.values[slot] > 0 ? Truth.unknown : Truth.false;
  }

  private test(leftSlot: number, rightSlot: number): number {
    const { left, right, node } = this;
    if (node.test === null) return Truth.true;
    if (this.testsNull(left, leftSlot) || this.testsNull(right, rightSlot)) return Truth.unknown;
    const order = ORDERS[node.left.columns[node.test.left].type.kind];
    const difference = order(
      left.columns[node.test.left][leftSlot] as never,
      right.columns[node.test.right][rightSlot] as never,
    );
    return difference === 0 ? Truth.true : Truth.false;
  }
}
