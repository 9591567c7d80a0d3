import type { PerSlot, Slots } from "../synopses/slots.ts";
import { dyadicOf, minus, nearest, plus, type Dyadic } from "./dyadic.ts";

/*
 * An exact sum for each group. Nearly always it fits two doubles: `high`, the sum rounded, and `low`, the rest. Each
 * addition computes its own rounding error (Knuth's two-sum), so it knows when two doubles no longer do. The sum is then
 * kept as a big number, until it fits again.
 */

/** Splits a double into two halves whose products are exact (Dekker). */
const SPLITTER = 2 ** 27 + 1;
/** Far above the error of a quotient's correction, and far below what would often straddle a rounding boundary. */
const MARGIN = 2 ** -40;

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

  /** The sum if one double holds it exactly, or else NaN. */
  plain(group: number): number {
    return this.low.values[group] === 0 ? this.high.values[group] : NaN;
  }

  /** The nearest double. */
  rounded(group: number): number {
    const high = this.high.values[group];
    return high === high ? high : this.roundLarge(group);
  }

  /** The double nearest to the sum divided by a positive whole number. */
  mean(group: number, count: number): number {
    const high = this.rounded(group);
    const low = this.low.values[group];
    const quotient = high / count;
    if (this.plain(group) === high) return quotient + 0;
    if (low !== 0 && Math.abs(high) > 1e-200 && Math.abs(high) < 1e200) {
      // Dividing by a power of two doesn't round.
      if (count < 2 ** 31 && (count & (count - 1)) === 0) return quotient;
      const product = quotient * count;
      const correction = (high - product - productError(quotient, count, product) + low) / count;
      const mean = quotient + correction * (1 + MARGIN);
      if (mean === quotient + correction * (1 - MARGIN)) return mean;
    }
    return nearest(this.exact(group), BigInt(count));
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

function sumError(a: number, b: number, sum: number): number {
  const fromB = sum - a;
  return a - (sum - fromB) + (b - fromB);
}

function productError(a: number, b: number, product: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  return aHigh * bHigh - product + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}
