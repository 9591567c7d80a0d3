import { pickNumbers } from "../../columns/rows.ts";
import { scatter } from "../synopses/saved-rows.ts";
import type { PerSlot, Slots } from "../synopses/slots.ts";
import { dyadicOf, minus, nearest, plus, type Dyadic } from "./dyadic.ts";
import { certainQuotient, isModerate, sumError } from "./rounding-errors.ts";

/*
 * An exact sum for each group. Nearly always it fits two doubles: `high`, the sum rounded, and `low`, the rest. Each
 * addition computes its own rounding error, so it knows when two doubles no longer do. The sum is then
 * kept as a big number, until it fits again.
 */

/** Each group's sum is `high` + `low`, or where `high` is NaN the next of `large`. */
export interface SavedSums {
  readonly high: Float64Array;
  readonly low: Float64Array;
  readonly large: readonly Dyadic[];
}

export class ExactSums {
  /** NaN while the sum is in `large`. */
  private readonly high: PerSlot<Float64Array>;
  private readonly low: PerSlot<Float64Array>;
  private readonly large: PerSlot<(Dyadic | null)[]>;

  constructor(groups: Slots) {
    this.high = groups.numbers();
    this.low = groups.numbers();
    this.large = groups.objects();
  }

  /** The value is finite. */
  add(group: number, value: number): void {
    const high = this.high.values[group];
    const low = this.low.values[group];
    const sum = high + value;
    const error = sumError(high, value, sum);
    if (error === 0 && low === 0) {
      this.high.values[group] = sum;
      return;
    }
    const rest = low + error;
    const newHigh = sum + rest;
    const newLow = sumError(sum, rest, newHigh);
    // An overflow, or a sum that is large already, makes these NaN.
    if (sumError(low, error, rest) !== 0 || newLow !== newLow) return this.addExact(group, dyadicOf(value));
    this.high.values[group] = newHigh;
    this.low.values[group] = newLow;
  }

  addExact(group: number, value: Dyadic): void {
    const sum = plus(this.exact(group), value);
    this.large.values[group] = sum.units === 0n ? null : sum;
    this.high.values[group] = sum.units === 0n ? 0 : NaN;
    this.low.values[group] = 0;
  }

  exact(group: number): Dyadic {
    return this.large.values[group] ?? plus(dyadicOf(this.high.values[group]), dyadicOf(this.low.values[group]));
  }

  /** The nearest double. */
  rounded(group: number): number {
    const high = this.high.values[group];
    return high === high ? high : this.roundLarge(group);
  }

  /** What the sum has beyond `rounded`, which must be read first. NaN if that is no double. */
  rest(group: number): number {
    return this.large.values[group] === null ? this.low.values[group] : NaN;
  }

  /** The double nearest to the sum divided by a positive whole number. */
  mean(group: number, count: number): number {
    const high = this.rounded(group);
    const low = this.rest(group);
    // Dividing by a power of two doesn't round.
    if (low === 0 || (count < 2 ** 31 && (count & (count - 1)) === 0 && isModerate(high))) return high / count + 0;
    const mean = certainQuotient(high, low, 0, count);
    return mean === mean ? mean : nearest(this.exact(group), BigInt(count));
  }

  save(groups: Int32Array): SavedSums {
    const high = pickNumbers(this.high.values, groups);
    const large: Dyadic[] = [];
    for (let at = 0; at < high.length; at++) if (high[at] !== high[at]) large.push(this.exact(groups[at]));
    return { high, low: pickNumbers(this.low.values, groups), large };
  }

  restore({ high, low, large }: SavedSums, groups: Int32Array): void {
    scatter(this.high, groups, high);
    scatter(this.low, groups, low);
    for (let at = 0, next = 0; next < large.length; at++)
      if (high[at] !== high[at]) this.large.values[groups[at]] = large[next++];
  }

  private roundLarge(group: number): number {
    const sum = this.exact(group);
    const high = nearest(sum);
    if (!Number.isFinite(high)) return high;
    const rest = minus(sum, dyadicOf(high));
    const low = nearest(rest);
    if (minus(rest, dyadicOf(low)).units === 0n) {
      this.large.values[group] = null;
      this.high.values[group] = high;
      this.low.values[group] = low;
    }
    return high;
  }
}
