/** The exact number `units` × 2^`exponent`. Every finite double is one, and so are their sums and products. */
export interface Dyadic {
  readonly units: bigint;
  readonly exponent: number;
}

const LOWEST_EXPONENT = -1074;
const SMALLEST_NORMAL = 2 ** -1022;
/** Enough for a double's 53 bits and those that decide its rounding, though sizes are only known in hex digits. */
const QUOTIENT_BITS = 64;

const cell = new DataView(new ArrayBuffer(8));

export function whole(units: bigint): Dyadic {
  return { units, exponent: 0 };
}

export function dyadicOf(value: number): Dyadic {
  if (Number.isSafeInteger(value)) return whole(BigInt(value));
  cell.setFloat64(0, value);
  const high = cell.getUint32(0);
  const biased = (high >>> 20) & 0x7ff;
  const size = ((high & 0xfffff) + (biased > 0 ? 0x100000 : 0)) * 2 ** 32 + cell.getUint32(4);
  return { units: BigInt(value < 0 ? -size : size), exponent: LOWEST_EXPONENT + Math.max(biased - 1, 0) };
}

export function plus(a: Dyadic, b: Dyadic): Dyadic {
  if (a.exponent > b.exponent) return plus(b, a);
  return { units: a.units + (b.units << BigInt(b.exponent - a.exponent)), exponent: a.exponent };
}

export function minus(a: Dyadic, b: Dyadic): Dyadic {
  return plus(a, { units: -b.units, exponent: b.exponent });
}

export function times(a: Dyadic, b: Dyadic): Dyadic {
  return { units: a.units * b.units, exponent: a.exponent + b.exponent };
}

/** Its value, which must be a whole number. */
export function bigintOf({ units, exponent }: Dyadic): bigint {
  return units << BigInt(exponent);
}

/** The double nearest to value / divisor, ties to even. The divisor is positive. */
export function nearest({ units, exponent }: Dyadic, divisor = 1n): number {
  if (units === 0n) return 0;
  if (units < 0n) return 0 - nearest({ units: -units, exponent }, divisor);
  const shift = QUOTIENT_BITS - roughBits(units) + roughBits(divisor);
  const numerator = shift > 0 ? units << BigInt(shift) : units;
  const denominator = shift > 0 ? divisor : divisor << BigInt(-shift);
  let quotient = numerator / denominator;
  // An odd last bit stands for the remainder, so that an inexact quotient never looks like a tie.
  if (quotient * denominator !== numerator) quotient |= 1n;
  const scale = exponent - shift;
  const rounded = Number(quotient) * 2 ** (scale >> 1) * 2 ** (scale - (scale >> 1));
  if (rounded > SMALLEST_NORMAL) return rounded;
  const dropped = BigInt(LOWEST_EXPONENT - scale);
  const belowHalf = (1n << (dropped - 1n)) - 1n;
  return Number((quotient + belowHalf + ((quotient >> dropped) & 1n)) >> dropped) * Number.MIN_VALUE;
}

/** The square root of `nearest(value, divisor)`, even where that is too large or too small for a double. */
export function rootOfNearest({ units, exponent }: Dyadic, divisor: bigint): number {
  const half = (exponent + roughBits(units)) >> 1;
  const root = Math.sqrt(nearest({ units, exponent: exponent - 2 * half }, divisor));
  return root * 2 ** (half >> 1) * 2 ** (half - (half >> 1));
}

function roughBits(value: bigint): number {
  return 4 * value.toString(16).length;
}
