/**
 * What to do with digits that don't fit. `down` and `up` go towards and away from zero, `floor` and `ceiling`
 * towards −∞ and +∞; the two `half` modes take the nearest value and differ in ties.
 */
export type Rounding = "down" | "up" | "floor" | "ceiling" | "half-up" | "half-even";

/** A decimal, its text (`"19.99"`), or a whole number. */
export type DecimalLike = Decimal | string | number | bigint;

const DECIMAL_TEXT = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,3}))?$/;
const SMALL_POWERS = Array.from({ length: 40 }, (_, exponent) => 10n ** BigInt(exponent));

export function powerOfTen(exponent: number): bigint {
  return exponent < SMALL_POWERS.length ? SMALL_POWERS[exponent] : 10n ** BigInt(exponent);
}

/** An exact, immutable decimal number. Nothing rounds unless you say how. */
export class Decimal {
  /** The value is `units` × 10^−`scale`. Use `decimal("1.50")` to make one from text. */
  constructor(
    readonly units: bigint,
    readonly scale: number,
  ) {
    Object.freeze(this);
  }

  plus(other: DecimalLike): Decimal {
    const addend = decimal(other);
    const scale = Math.max(this.scale, addend.scale);
    return new Decimal(unitsAt(this, scale) + unitsAt(addend, scale), scale);
  }

  minus(other: DecimalLike): Decimal {
    return this.plus(decimal(other).negated());
  }

  /** The exact product. Use `round` before storing it in a column with fewer digits. */
  times(other: DecimalLike): Decimal {
    const factor = decimal(other);
    return new Decimal(this.units * factor.units, this.scale + factor.scale);
  }

  /** The quotient with `scale` digits after the point. */
  dividedBy(other: DecimalLike, scale: number, rounding: Rounding): Decimal {
    const divisor = decimal(other);
    if (divisor.units === 0n) throw new RangeError("Division of a decimal by zero");
    if (!Number.isInteger(scale) || scale < 0 || scale > 1000) {
      throw new RangeError(`A decimal's scale must be a whole number from 0 to 1000, not ${scale}`);
    }
    const numerator = this.units * powerOfTen(scale + divisor.scale);
    return new Decimal(divide(numerator, divisor.units * powerOfTen(this.scale), rounding), scale);
  }

  /** The value with `scale` digits after the point. */
  round(scale: number, rounding: Rounding): Decimal {
    return this.dividedBy(1n, scale, rounding);
  }

  negated(): Decimal {
    return new Decimal(-this.units, this.scale);
  }

  abs(): Decimal {
    return this.units < 0n ? this.negated() : this;
  }

  /** −1, 0 or 1 as this value is less than, equal to or greater than the other. */
  compare(other: DecimalLike): -1 | 0 | 1 {
    const right = decimal(other);
    const scale = Math.max(this.scale, right.scale);
    const difference = unitsAt(this, scale) - unitsAt(right, scale);
    return difference < 0n ? -1 : difference > 0n ? 1 : 0;
  }

  equals(other: DecimalLike): boolean {
    return this.compare(other) === 0;
  }

  lessThan(other: DecimalLike): boolean {
    return this.compare(other) < 0;
  }

  greaterThan(other: DecimalLike): boolean {
    return this.compare(other) > 0;
  }

  /** The nearest floating-point number. */
  toNumber(): number {
    return Number(this.toString());
  }

  toString(): string {
    const digits = (this.units < 0n ? -this.units : this.units).toString().padStart(this.scale + 1, "0");
    const point = digits.length - this.scale;
    return `${this.units < 0n ? "-" : ""}${digits.slice(0, point)}${this.scale > 0 ? "." : ""}${digits.slice(point)}`;
  }

  toJSON(): string {
    return this.toString();
  }

  /** TypeScript lets `a < b` through, which would otherwise compare text. */
  valueOf(): never {
    throw new TypeError("Operators don't work on decimals: use plus, minus, times, lessThan or compare");
  }
}

/** Makes a decimal from text such as `"19.99"`, or from a whole number. */
export function decimal(value: DecimalLike): Decimal {
  if (value instanceof Decimal) return value;
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return new Decimal(BigInt(value), 0);
  if (typeof value === "number") {
    throw new RangeError(`${value} is not an exact decimal: write it as text, such as decimal("0.1")`);
  }
  const parsed = parseDecimal(value);
  if (parsed === null) throw new RangeError(`${JSON.stringify(value)} is not a decimal number`);
  return parsed;
}

export function parseDecimal(text: string): Decimal | null {
  const match = DECIMAL_TEXT.exec(text);
  if (match === null) return null;
  const [, sign, whole, fraction = "", exponent = "0"] = match;
  if (whole === "" && fraction === "") return null;
  const units = BigInt(`${sign === "-" ? "-" : ""}${whole}${fraction}`);
  const scale = fraction.length - Number(exponent);
  return scale >= 0 ? new Decimal(units, scale) : new Decimal(units * powerOfTen(-scale), 0);
}

function unitsAt(value: Decimal, scale: number): bigint {
  return scale === value.scale ? value.units : value.units * powerOfTen(scale - value.scale);
}

function divide(numerator: bigint, denominator: bigint, rounding: Rounding): bigint {
  if (denominator < 0n) return divide(-numerator, -denominator, rounding);
  const truncated = numerator / denominator;
  const negative = numerator < 0n;
  const twiceRest = (negative ? -numerator % denominator : numerator % denominator) * 2n;
  const away = twiceRest === 0n ? truncated : truncated + (negative ? -1n : 1n);
  switch (rounding) {
    case "down":
      return truncated;
    case "up":
      return away;
    case "floor":
      return negative ? away : truncated;
    case "ceiling":
      return negative ? truncated : away;
    case "half-up":
      return twiceRest >= denominator ? away : truncated;
    case "half-even":
      return twiceRest > denominator || (twiceRest === denominator && truncated % 2n !== 0n) ? away : truncated;
    default:
      throw new RangeError(`Say how to round: down, up, floor, ceiling, half-up or half-even, not ${String(rounding)}`);
  }
}
