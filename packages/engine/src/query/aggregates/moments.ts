import type { AggregateFunction, SqlType } from "@millrace/shared/cql";
import { conform, Misfit } from "../../columns/conform.ts";
import { Decimal, powerOfTen } from "../../columns/decimal.ts";
import type { TypeSpec } from "../../columns/field.ts";
import { pickNumbers } from "../../columns/rows.ts";
import { typeSpecOf } from "../fields.ts";
import { scatter } from "../synopses/saved-rows.ts";
import type { PerSlot, Slots } from "../synopses/slots.ts";
import { nullIn, type Accumulator, type Feed } from "./accumulator.ts";
import { bigintOf, nearest, whole } from "./dyadic.ts";
import { ExactSums, type SavedSums } from "./exact-sums.ts";
import type { GroupList } from "./saved-groups.ts";
import { Variances, type SavedSquares } from "./variances.ts";

interface SavedMoments {
  readonly counts: Float64Array;
  readonly sums: SavedSums;
  readonly squares: SavedSquares | null;
  readonly infinities: { readonly above: Float64Array; readonly below: Float64Array } | null;
}

/**
 * Sum, Avg, variances and standard deviations, from each group's count and the exact sums of its values and their
 * squares. Decimals are summed as their units. NaN and the infinities are counted apart, so that they can leave again.
 */
export class Moments implements Accumulator {
  private readonly counts: PerSlot<Float64Array>;
  private readonly sums: ExactSums;
  private readonly variances: Variances | null;
  /** How many values are +∞, and how many −∞. A NaN counts as both. */
  private readonly infinities: { readonly above: PerSlot<Float64Array>; readonly below: PerSlot<Float64Array> } | null;
  private readonly scale: number;
  private readonly result: TypeSpec;

  constructor(
    groups: Slots,
    private readonly name: AggregateFunction,
    argument: SqlType,
    result: SqlType,
  ) {
    this.counts = groups.numbers();
    this.sums = new ExactSums(groups);

    this.infinities = argument.kind === "float" ? { above: groups.numbers(), below: groups.numbers() } : null;
    this.scale = argument.kind === "decimal" ? argument.scale : 0;
    this.variances = name === "sum" || name === "avg" ? null : new Variances(groups, name, this.sums, this.scale);
    this.result = typeSpecOf(result);
  }

  accumulate(feed: Feed): void {
    const { length, groups, closes, weights, values, results } = feed;
    const counts = this.counts.values;
    const none = nullIn(results);
    const fewest = this.name.endsWith("_samp") ? 2 : 1;
    const isSum = this.name === "sum";

    for (let row = 0, place = 0; row < length; row++) {
      const group = groups[row];
      const weight = weights[row];
      if (weight !== 0) {
        const value = values[row] as number | bigint | Decimal;
        counts[group] += weight;
        if (typeof value === "number") this.addNumber(group, value, weight);
        else this.addUnits(group, typeof value === "bigint" ? value : value.units, weight);
      }
      if (!closes[row]) continue;
      const count = counts[group];
      if (count < fewest) results[place] = none;
      else if (this.infinities && this.infinitePart(group) !== 0) results[place] = this.infinitePart(group);
      else if (isSum) results[place] = this.sum(group, place, feed) ?? none;
      else results[place] = this.variances ? this.variances.of(group, count) : this.mean(group, count);
      place++;
    }
  }

  save({ slots }: GroupList): SavedMoments {
    const { infinities } = this;
    const pick = ({ values }: PerSlot<Float64Array>): Float64Array => pickNumbers(values, slots);
    return {
      counts: pick(this.counts),
      sums: this.sums.save(slots),
      squares: this.variances?.save(slots) ?? null,
      infinities: infinities && { above: pick(infinities.above), below: pick(infinities.below) },
    };
  }

  restore({ counts, sums, squares, infinities }: SavedMoments, groups: Int32Array): void {
    scatter(this.counts, groups, counts);
    this.sums.restore(sums, groups);
    if (squares) this.variances?.restore(squares, groups);
    if (!infinities || !this.infinities) return;
    scatter(this.infinities.above, groups, infinities.above);
    scatter(this.infinities.below, groups, infinities.below);
  }

  private addNumber(group: number, value: number, weight: number): void {
    if (this.infinities && !Number.isFinite(value)) {
      if (value !== -Infinity) this.infinities.above.values[group] += weight;
      if (value !== Infinity) this.infinities.below.values[group] += weight;
      return;
    }
    this.sums.add(group, weight * value);
    this.variances?.add(group, value, weight);
  }

  private addUnits(group: number, units: bigint, weight: number): void {
    const number = Number(units);
    if (Number.isSafeInteger(number)) return this.addNumber(group, number, weight);
    this.sums.addExact(group, whole(weight < 0 ? -units : units));
    this.variances?.addExact(group, whole(units), weight);
  }

  /** 0 if all values are finite, and else the result. */
  private infinitePart(group: number): number {
    const { above, below } = this.infinities as NonNullable<typeof this.infinities>;
    const sum = (above.values[group] > 0 ? Infinity : 0) - (below.values[group] > 0 ? Infinity : 0);
    return this.variances && sum !== 0 ? NaN : sum;
  }

  private sum(group: number, place: number, feed: Feed): unknown {
    const { result } = this;
    const rounded = this.sums.rounded(group);
    if (result.kind === "float" || (result.kind === "int" && Number.isSafeInteger(rounded))) return rounded;
    return this.conformedSum(group, rounded, place, feed);
  }

  private conformedSum(group: number, rounded: number, place: number, feed: Feed): unknown {
    const { result } = this;
    const units = Number.isSafeInteger(rounded) ? BigInt(rounded) : bigintOf(this.sums.exact(group));
    const value = result.kind === "decimal" ? new Decimal(units, this.scale) : result.kind === "int" ? rounded : units;
    const sum = conform(result, value);
    if (!(sum instanceof Misfit)) return sum;
    const type = result.kind === "decimal" ? `DECIMAL(${result.precision},${result.scale})` : result.kind.toUpperCase();
    feed.fail(place, `The sum ${new Decimal(units, this.scale).toString()} overflows ${type}`);
    return null;
  }

  private mean(group: number, count: number): number {
    const divisor = count * 10 ** this.scale;
    if (Number.isSafeInteger(divisor)) return this.sums.mean(group, divisor);
    return nearest(this.sums.exact(group), BigInt(count) * powerOfTen(this.scale));
  }
}
