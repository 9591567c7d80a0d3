// The forms that nearly all values have, read straight from bytes. Anything else takes the slower way through text.
import { COLON, MINUS, POINT, SLASH, SPACE, UPPER_T, UPPER_Z, ZERO } from "../bytes/ascii.ts";
import { DAY_MS, epochDay } from "./calendar.ts";

/** Any whole number with this many digits is exact in a float, so one division gives the nearest float. */
export const MAX_EXACT_DIGITS = 15;
export const POWERS_OF_TEN = Float64Array.from({ length: MAX_EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/** A number of the form `-123.45`, which is `units` × 10^−`scale`. */
export class PlainNumber {
  /** Exact only up to MAX_EXACT_DIGITS digits. */
  units = NaN;
  scale = 0;
  digits = 0;
  /** Whether the point could be a thousands separator, as in 1.234. */
  mayBeGrouped = false;

  /** False if the bytes have another form. */
  read(bytes: Buffer, start: number, end: number): boolean {
    const negative = bytes[start] === MINUS;
    const first = negative ? start + 1 : start;
    let units = 0;
    let point = -1;
    for (let at = first; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) units = units * 10 + digit;
      else if (digit === POINT - ZERO && point < 0) point = at;
      else return false;
    }
    this.units = negative ? -units : units;
    this.scale = point < 0 ? 0 : end - point - 1;
    this.digits = end - first - (point < 0 ? 0 : 1);
    this.mayBeGrouped = this.scale === 3 && this.digits > 3 && this.digits <= 6 && bytes[first] !== ZERO;
    return this.digits > 0;
  }
}

/**
 * Milliseconds since the epoch, or NaN for any other form than this one, which may stop at each ^:
 *
 *     2001-01-01T00:47:00.000Z      (or with slashes, or a space for the T)
 *     0    5  8 ^     ^  ^   ^
 */
export function readPlainTime(bytes: Buffer, start: number, end: number): number {
  const length = end - start - (end - start > 16 && bytes[end - 1] === UPPER_Z ? 1 : 0);
  if (length !== 10 && length !== 16 && length !== 19 && length !== 23) return NaN;
  const separator = bytes[start + 4];
  if ((separator !== MINUS && separator !== SLASH) || bytes[start + 7] !== separator) return NaN;
  const century = twoDigits(bytes, start);
  const year = twoDigits(bytes, start + 2);
  if ((century | year) < 0) return NaN;
  const dayMs = epochDay(century * 100 + year, twoDigits(bytes, start + 5), twoDigits(bytes, start + 8)) * DAY_MS;
  if (length === 10) return dayMs;

  if ((bytes[start + 10] !== UPPER_T && bytes[start + 10] !== SPACE) || bytes[start + 13] !== COLON) return NaN;
  const hour = twoDigits(bytes, start + 11);
  const minute = twoDigits(bytes, start + 14);
  const second = length === 16 ? 0 : bytes[start + 16] === COLON ? twoDigits(bytes, start + 17) : -1;
  if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) return NaN;
  const time = dayMs + ((hour * 60 + minute) * 60 + second) * 1000;
  if (length < 23) return time;

  const hundredths = twoDigits(bytes, start + 20);
  const last = bytes[start + 22] - ZERO;
  return bytes[start + 19] === POINT && hundredths >= 0 && last >= 0 && last <= 9 ? time + hundredths * 10 + last : NaN;
}

/** −1 if they aren't digits. */
function twoDigits(bytes: Buffer, at: number): number {
  const tens = bytes[at] - ZERO;
  const ones = bytes[at + 1] - ZERO;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : -1;
}
