import type { AggregateFunction } from "@millrace/shared/cql";
import { powerOfTen } from "../../columns/decimal.ts";
import type { Slots } from "../synopses/slots.ts";
import { dyadicOf, minus, nearest, plus, rootOfNearest, times, type Dyadic } from "./dyadic.ts";
import { ExactSums, type SavedSums } from "./exact-sums.ts";
import { certainQuotient, isModerate, productError, sumError } from "./rounding-errors.ts";

/** The estimate makes a dozen errors, each at most 2^−104 of n Σx². */
const RELATIVE_DOUBT = 2 ** -98;

/** Σx² is the sum of both. */
export type SavedSquares = readonly [SavedSums, SavedSums];

/**
 * A variance is (n Σx² − (Σx)²) / n², or over n (n − 1) for a sample. It is first estimated in pairs of doubles, and
 * worked out in big numbers only if that leaves its last bit in doubt.
 */
export class Variances {
  /** Σx² is the sum of these two: the rounded squares, and what the rounding lost. */
  private readonly squares: ExactSums;
  private readonly losses: ExactSums;
  private readonly isRoot: boolean;
  private readonly isSample: boolean;

  /** The values are counted in units of 10^−scale. */
  constructor(
    groups: Slots,
    name: AggregateFunction,
    private readonly sums: ExactSums,
    private readonly scale: number,
  ) {
    this.squares = new ExactSums(groups);
    this.losses = new ExactSums(groups);
    this.isRoot = name.startsWith("stddev");
    this.isSample = name.endsWith("samp");
  }

  add(group: number, value: number, weight: number): void {
    if (value !== 0 && !isModerate(value)) return this.addExact(group, dyadicOf(value), weight);
    const square = value * value;
    this.squares.add(group, weight * square);
    this.losses.add(group, weight * productError(value, value, square));
  }

  addExact(group: number, value: Dyadic, weight: number): void {
    this.squares.addExact(group, times(times(value, value), dyadicOf(weight)));
  }

  /** The variance, or its root. */
  of(group: number, count: number): number {
    if (count === 1) return 0;
    const freedom = this.isSample ? count - 1 : count;
    const estimate = this.estimate(group, count, count * freedom * 100 ** this.scale);
    if (estimate === estimate) return this.isRoot ? Math.sqrt(estimate) : estimate;
    const sum = this.sums.exact(group);
    const squares = plus(this.squares.exact(group), this.losses.exact(group));
    const numerator = minus(times(dyadicOf(count), squares), times(sum, sum));
    const divisor = BigInt(count) * BigInt(freedom) * powerOfTen(2 * this.scale);
    return this.isRoot ? rootOfNearest(numerator, divisor) : nearest(numerator, divisor);
  }

  save(groups: Int32Array): SavedSquares {
    return [this.squares.save(groups), this.losses.save(groups)];
  }

  restore([squares, losses]: SavedSquares, groups: Int32Array): void {
    this.squares.restore(squares, groups);
    this.losses.restore(losses, groups);
  }

  /** NaN if it isn't certain. */
  private estimate(group: number, count: number, divisor: number): number {
    const sum = this.sums.rounded(group);
    const squares = this.squares.rounded(group);
    const loss = this.losses.rounded(group);
    const sumRest = this.sums.rest(group);
    const squaresRest = this.squares.rest(group);
    const scaled = count * squares;
    const squared = sum * sum;
    const head = scaled - squared;
    const areWhole = Number.isSafeInteger(scaled) && Number.isInteger(squares) && Number.isInteger(sum);
    if (areWhole && loss === 0 && sumRest === 0 && squaresRest === 0 && Number.isSafeInteger(divisor))
      return head / divisor;
    if (!isModerate(squares)) return NaN;
    const errors =
      sumError(scaled, -squared, head) + productError(count, squares, scaled) - productError(sum, sum, squared);
    const tail = errors + count * (squaresRest + loss) - 2 * sum * sumRest;
    const high = head + tail;
    return certainQuotient(high, sumError(head, tail, high), scaled * RELATIVE_DOUBT, divisor);
  }
}
