import { pickNumbers, type Column } from "../../columns/rows.ts";
import type { Saved } from "../../storage/saved.ts";
import { scatter } from "../synopses/saved-rows.ts";
import type { PerSlot, Slots } from "../synopses/slots.ts";
import type { GroupList } from "./saved-groups.ts";

/** A call's rows, with their groups. A row closes its group if it is that group's last row of the instant. */
export interface GroupedRows {
  readonly length: number;
  readonly groups: Int32Array;
  readonly closes: Uint8Array;
}

/** One aggregation's share of a call. */
export interface Feed extends GroupedRows {
  readonly values: Column;
  /** 1 or −1, or 0 for a row that doesn't count. */
  readonly weights: Float64Array;
  /** To be filled with the group's value after each row that closes it, one after the other. */
  readonly results: Column;
  /** Says that the result at this place has no value. */
  fail(place: number, message: string): void;
}

/** The state of one aggregate function for all groups. It takes a whole call's rows in one loop. */
export interface Accumulator {
  accumulate(feed: Feed): void;
  save(groups: GroupList): Saved;
  /** `groups` are the slots of the saved groups. */
  restore(saved: Saved, groups: Int32Array): void;
}

export class Counter implements Accumulator {
  private readonly counts: PerSlot<Float64Array>;

  constructor(groups: Slots) {
    this.counts = groups.numbers();
  }

  accumulate({ length, groups, closes, weights, results }: Feed): void {
    const counts = this.counts.values;
    for (let row = 0, place = 0; row < length; row++) {
      const count = (counts[groups[row]] += weights[row]);
      if (closes[row]) results[place++] = results instanceof Float64Array ? count : BigInt(count);
    }
  }

  save({ slots }: GroupList): Float64Array {
    return pickNumbers(this.counts.values, slots);
  }

  restore(counts: Float64Array, groups: Int32Array): void {
    scatter(this.counts, groups, counts);
  }
}

/** NULL in the form that this column holds it. */
export function nullIn(column: Column): number | null {
  return column instanceof Float64Array ? NaN : null;
}
