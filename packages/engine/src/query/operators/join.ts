import type { JoinNode } from "@millrace/shared/cql";
import type { Column } from "../../columns/rows.ts";
import type { KernelContext } from "../kernel.ts";
import type { JoinSide } from "../synopses/join-side.ts";
import { gather, type SlotChanges } from "../synopses/slot-changes.ts";
import { NONE, type PerSlot } from "../synopses/slots.ts";
import { KeyedOperator, type Tallies } from "./keyed-operator.ts";

/** Inner and outer joins. A change's slot is its left row and its detail the right one, NONE standing for NULLs. */
export class Join extends KeyedOperator<JoinNode> {
  private readonly leftPadding: Padding | null;
  private readonly rightPadding: Padding | null;

  constructor(node: JoinNode, context: KernelContext) {
    super(node, context);
    this.leftPadding = node.type === "left" || node.type === "full" ? new Padding(this.left) : null;
    this.rightPadding = node.type === "right" || node.type === "full" ? new Padding(this.right) : null;
  }

  protected onChange(time: number, side: JoinSide, row: number, copies: number): void {
    const isLeft = side === this.left;
    const { byKey, rows } = isLeft ? this.right : this.left;
    const partnerPadding = isLeft ? this.rightPadding : this.leftPadding;
    const slot = side.slots[row];
    const key = side.keySlots[row];
    let matches = 0;
    for (let partner = key === NONE ? NONE : byKey.first(key); partner !== NONE; partner = byKey.next(partner)) {
      const partnerCopies = rows.uses.values[partner];
      const leftSlot = isLeft ? slot : partner;
      const rightSlot = isLeft ? partner : slot;
      if (!this.holds(time, leftSlot, rightSlot, copies * partnerCopies)) continue;
      this.output.add(time, copies * partnerCopies, leftSlot, rightSlot);
      matches += partnerCopies;
      partnerPadding?.addMatches(partner, copies);
    }
    this.paddingOf(side)?.setMatches(slot, matches);
  }

  protected talliesOf(side: JoinSide): Tallies {
    const padding = this.paddingOf(side);
    return padding ? { matches: padding.matches } : {};
  }

  protected onRestored(side: JoinSide, row: number): void {
    const padding = this.paddingOf(side);
    padding?.setMatches(side.slots[row], padding.matches.values[side.slots[row]]);
  }

  protected settle(time: number): void {
    this.leftPadding?.settle(time, this.output);
    this.rightPadding?.settle(time, this.output);
  }

  protected columnsOf({ slots, details }: SlotChanges): Column[] {
    const { left, right, node } = this;
    return [
      ...gather(left.columns, slots, node.columns),
      ...gather(right.columns, details, node.columns, left.columns.length),
    ];
  }

  private paddingOf(side: JoinSide): Padding | null {
    return side === this.left ? this.leftPadding : this.rightPadding;
  }
}

/** The rows of an outer side that have no match. They are shown at an instant's end, so never for a moment alone. */
class Padding {
  readonly matches: PerSlot<Float64Array>;
  private readonly shown: PerSlot<Float64Array>;
  private readonly unsettled: number[] = [];

  constructor(private readonly side: JoinSide) {
    this.matches = side.rows.numbers();
    this.shown = side.rows.numbers();
  }

  setMatches(slot: number, matches: number): void {
    this.matches.values[slot] = matches;
    this.unsettled.push(slot);
  }

  addMatches(slot: number, more: number): void {
    const matches = (this.matches.values[slot] += more);
    if (matches === 0 || matches === more) this.unsettled.push(slot);
  }

  settle(time: number, output: SlotChanges): void {
    const isLeft = this.side.name === "left";
    while (this.unsettled.length > 0) {
      const slot = this.unsettled.pop() as number;
      const copies = this.matches.values[slot] === 0 ? this.side.rows.uses.values[slot] : 0;
      output.add(time, copies - this.shown.values[slot], isLeft ? slot : NONE, isLeft ? NONE : slot);
      this.shown.values[slot] = copies;
    }
  }
}
