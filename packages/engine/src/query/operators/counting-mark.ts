import type { MarkNode } from "@millrace/shared/cql";
import type { Changes, KernelContext, SynopsisSize } from "../kernel.ts";
import { Chains } from "../synopses/chains.ts";
import { JoinKeys } from "../synopses/join-keys.ts";
import type { JoinSide } from "../synopses/join-side.ts";
import { sizeOf } from "../synopses/row-slots.ts";
import { NONE, type PerSlot, type Slots } from "../synopses/slots.ts";
import type { Tallies } from "./keyed-operator.ts";
import { Mark, Truth } from "./mark.ts";

const NO_SLOTS = new Int32Array(0);

/**
 * Without a condition, a mark follows from whether its key has any right row, any with a NULL to test, and any with the
 * left row's value. Left rows are visited only when one of those answers has changed over a whole instant.
 */
export class CountingMark extends Mark {
  private readonly keyOf = this.left.rows.links(this.keys);
  /** Watched by all left rows for Exists, and by those that test a NULL for In. */
  private readonly anyRow = new Presence(this.keys, new Chains(this.keys, this.left.rows));
  private readonly anyNull = new Presence(this.keys, this.left.byKey);
  /** Each key together with a tested value. */
  private readonly values: JoinKeys;
  private readonly testedBy: PerSlot<Int32Array>;
  private readonly anyEqual: Presence;
  private valueSlots: Record<"left" | "right", Int32Array> = { left: NO_SLOTS, right: NO_SLOTS };

  constructor(node: MarkNode, context: KernelContext) {
    super(node, context);
    this.values = new JoinKeys(node, node.test ? [...node.keys, { ...node.test, nullsMatch: false }] : []);
    this.testedBy = this.left.rows.links(this.values);
    this.anyEqual = new Presence(this.values, new Chains(this.values, this.left.rows));
  }

  override get synopsis(): SynopsisSize {
    return sizeOf([this.left.rows, this.right.rows], [this.keys, this.values]);
  }

  protected override open(left: Changes, right: Changes): void {
    super.open(left, right);
    if (!this.node.test) return;
    this.valueSlots = { left: this.values.placeKeys(left, "left"), right: this.values.placeKeys(right, "right") };
  }

  protected override close(): void {
    super.close();
    this.values.sweepPlaced();
    this.valueSlots = { left: NO_SLOTS, right: NO_SLOTS };
  }

  protected onChange(_time: number, side: JoinSide, row: number, copies: number): void {
    const isLeft = side === this.left;
    const slot = side.slots[row];
    const key = side.keySlots[row];
    const value = this.node.test ? (isLeft ? this.valueSlots.left : this.valueSlots.right)[row] : NONE;
    if (value !== NONE) this.values.uses.values[value] += copies;
    if (isLeft) return this.watch(slot, key, value, copies);
    if (key === NONE) return;
    this.anyRow.add(key, copies);
    if (value !== NONE) this.anyEqual.add(value, copies);
    else if (this.node.test) this.anyNull.add(key, copies);
  }

  protected talliesOf(): Tallies {
    return {};
  }

  protected onRestored(side: JoinSide, row: number, copies: number): void {
    this.onChange(0, side, row, copies);
  }

  protected override settle(time: number): void {
    this.anyRow.settle(this.unsettled);
    this.anyNull.settle(this.unsettled);
    this.anyEqual.settle(this.unsettled);
    super.settle(time);
  }

  protected truthOf(slot: number): number {
    const key = this.keyOf.values[slot];
    const value = this.testedBy.values[slot];
    if (key === NONE || !this.anyRow.holds(key)) return Truth.false;
    if (value === NONE) return this.node.test ? Truth.unknown : Truth.true;
    return this.anyEqual.holds(value) ? Truth.true : this.anyNull.holds(key) ? Truth.unknown : Truth.false;
  }

  private watch(slot: number, key: number, value: number, copies: number): void {
    this.unsettled.push(slot);
    if (key === NONE) return;
    this.keyOf.values[slot] = key;
    this.testedBy.values[slot] = value;
    const { watchers } = value === NONE ? this.anyRow : this.anyEqual;
    const present = this.left.rows.uses.values[slot];
    if (present === copies) watchers.append(value === NONE ? key : value, slot);
    else if (present === 0) watchers.remove(value === NONE ? key : value, slot);
  }
}

/** For each owner, whether it has any right rows of some kind, and the left rows that depend on that. */
class Presence {
  private readonly counts: PerSlot<Float64Array>;
  private readonly held: PerSlot<Int32Array>;
  private readonly touched: number[] = [];

  constructor(
    owners: Slots,
    readonly watchers: Chains,
  ) {
    this.counts = owners.numbers();
    this.held = owners.integers();
  }

  holds(owner: number): boolean {
    return this.held.values[owner] === 1;
  }

  add(owner: number, copies: number): void {
    this.counts.values[owner] += copies;
    this.touched.push(owner);
  }

  settle(unsettled: number[]): void {
    const { watchers, touched } = this;
    while (touched.length > 0) {
      const owner = touched.pop() as number;
      if (this.holds(owner) === this.counts.values[owner] > 0) continue;
      this.held.values[owner] ^= 1;
      for (let slot = watchers.first(owner); slot !== NONE; slot = watchers.next(slot)) unsettled.push(slot);
    }
  }
}
