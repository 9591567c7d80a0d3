import type { SqlType } from "@millrace/shared/cql";
import type { Column } from "../../columns/rows.ts";
import { PairingHeaps } from "../synopses/pairing-heaps.ts";
import type { Comparator } from "../synopses/row-order.ts";
import { scatter, valuesAt } from "../synopses/saved-rows.ts";
import { NONE, type PerSlot, type Slots } from "../synopses/slots.ts";
import { ORDERS } from "../synopses/values.ts";
import { nullIn, type Accumulator, type Feed } from "./accumulator.ts";
import type { GroupValues } from "./group-values.ts";
import type { GroupList, HeldValues } from "./saved-groups.ts";

/** 1 for Min, and −1 for Max. */
export type Direction = 1 | -1;

/** Min or Max under deletions: each group's distinct values lie in a heap. */
export class HeapExtreme implements Accumulator {
  private readonly heaps: PairingHeaps;

  constructor(
    groups: Slots,
    private readonly held: GroupValues,
    private readonly type: SqlType,
    private readonly direction: Direction,
  ) {
    this.heaps = new PairingHeaps(groups, held);
  }

  accumulate(feed: Feed): void {
    const { length, groups, closes, weights, results } = feed;
    const { heaps, held } = this;
    const slots = held.placeValues(feed);
    const { values } = held;
    const uses = held.uses.values;
    const compare = this.comparatorOf(values);
    const none = nullIn(results);
    for (let row = 0, place = 0; row < length; row++) {
      const slot = slots[row];
      const weight = weights[row];
      if (weight > 0 && uses[slot]++ === 0) heaps.insert(groups[row], slot, compare);
      else if (weight < 0 && --uses[slot] === 0) heaps.remove(groups[row], slot, compare);
      if (!closes[row]) continue;
      const first = heaps.first(groups[row]);
      results[place++] = first === NONE ? none : values[first];
    }
    held.sweep(slots);
  }

  save(groups: GroupList): HeldValues {
    return this.held.save(groups);
  }

  restore(saved: HeldValues, groups: Int32Array): void {
    const slots = this.held.restore(saved, groups);
    const compare = this.comparatorOf(this.held.values);
    slots.forEach((slot, at) => this.heaps.insert(groups[saved.groups[at]], slot, compare));
  }

  private comparatorOf(values: Column): Comparator {
    const { direction } = this;
    if (values instanceof Float64Array && this.type.kind !== "float") {
      return (a, b) => (values[a] < values[b] ? -direction : direction);
    }
    const order = ORDERS[this.type.kind];
    return (a, b) => direction * order(values[a] as never, values[b] as never);
  }
}

/** Min or Max where rows are never deleted, or only all together: the best value so far is all it needs. */
export class RunningExtreme implements Accumulator {
  private readonly best: PerSlot<Column>;
  private readonly hasValue: PerSlot<Int32Array>;

  constructor(
    groups: Slots,
    private readonly type: SqlType,
    private readonly direction: Direction,
  ) {
    this.best = groups.column(type);
    this.hasValue = groups.integers();
  }

  accumulate({ length, groups, closes, weights, values, results }: Feed): void {
    const best = this.best.values;
    const hasValue = this.hasValue.values;
    const order = ORDERS[this.type.kind];
    const none = nullIn(results);
    for (let row = 0, place = 0; row < length; row++) {
      const group = groups[row];
      const value = values[row] as never;
      if (weights[row] > 0 && (!hasValue[group] || this.direction * order(value, best[group] as never) < 0)) {
        best[group] = value === 0 ? 0 : value;
        hasValue[group] = 1;
      }
      if (weights[row] < 0) hasValue[group] = 0;
      if (closes[row]) results[place++] = hasValue[group] ? best[group] : none;
    }
  }

  save({ slots, places }: GroupList): HeldValues {
    const holders = slots.filter((group) => this.hasValue.values[group] === 1);
    return {
      groups: holders.map((group) => places[group]),
      values: valuesAt(this.best.values, holders),
      copies: new Float64Array(holders.length).fill(1),
    };
  }

  restore(saved: HeldValues, groups: Int32Array): void {
    const holders = saved.groups.map((place) => groups[place]);
    scatter(this.best, holders, saved.values);
    for (const group of holders) this.hasValue.values[group] = 1;
  }
}
