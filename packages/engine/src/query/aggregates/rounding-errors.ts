/* What a floating-point operation lost, itself as an exact double, provided that nothing overflows or underflows. */

/** Splits a double into two halves whose products are exact. */
const SPLITTER = 2 ** 27 + 1;
/** Far above the relative error of a quotient's correction, and too small to straddle a rounding boundary often. */
const MARGIN = 2 ** -40;

/** Knuth's two-sum. */
export function sumError(a: number, b: number, sum: number): number {
  const fromB = sum - a;
  return a - (sum - fromB) + (b - fromB);
}

/** Dekker's two-product. */
export function productError(a: number, b: number, product: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  return aHigh * bHigh - product + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

/** Whether a number is far enough from both ends of the doubles' range for these functions, even when squared. */
export function isModerate(value: number): boolean {
  return Math.abs(value) > 1e-100 && Math.abs(value) < 1e100;
}

/** The double nearest to (high + low ± doubt) / divisor, or NaN if that isn't certain. `low` is below high's last bit. */
export function certainQuotient(high: number, low: number, doubt: number, divisor: number): number {
  if (!isModerate(high) || !Number.isSafeInteger(divisor)) return NaN;
  const quotient = high / divisor;
  const product = quotient * divisor;
  const rest = high - product - productError(quotient, divisor, product) + low;
  const slack = doubt + Math.abs(rest) * MARGIN;
  const above = quotient + (rest + slack) / divisor;
  return above === quotient + (rest - slack) / divisor ? above : NaN;
}
