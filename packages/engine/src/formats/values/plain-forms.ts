// The forms that nearly all values have, read straight from bytes. Anything else takes the slower way through text.
import { COLON, MINUS, NINE, PLUS, POINT, SLASH, SPACE, UPPER_T, UPPER_Z, ZERO } from "../bytes/ascii.ts";
import { DAY_MS, epochDay } from "./calendar.ts";

/** Any whole number with this many digits is exact in a float, so one division gives the nearest float. */
export const MAX_EXACT_DIGITS = 15;
export const POWERS_OF_TEN = Float64Array.from({ length: MAX_EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

const wideHalves = new DataView(new ArrayBuffer(8));

/** For a safe integer. `BigInt()` leaves optimized code, and takes several times as long. */
export function toBigInt(whole: number): bigint {
  wideHalves.setInt32(0, whole | 0, true);
  wideHalves.setInt32(4, Math.floor(whole / 2 ** 32), true);
  return wideHalves.getBigInt64(0, true);
}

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
 * Milliseconds since the epoch, or NaN for any other form than this one:
 *
 *     2001-01-01[T00:47[:00[.000…]][Z|+01:00]]      (or with slashes, or a space for the T)
 *     0    5  8   11 14  17  20
 */
export function readPlainTime(bytes: Buffer, start: number, end: number): number {
  if (end - start !== 10 && end - start < 16) return NaN;
  const separator = bytes[start + 4];
  if ((separator !== MINUS && separator !== SLASH) || bytes[start + 7] !== separator) return NaN;
  const century = twoDigits(bytes, start);
  const year = twoDigits(bytes, start + 2);
  if ((century | year) < 0) return NaN;
  let time = epochDay(century * 100 + year, twoDigits(bytes, start + 5), twoDigits(bytes, start + 8)) * DAY_MS;
  if (end - start === 10) return time;

  if (bytes[start + 10] !== UPPER_T && bytes[start + 10] !== SPACE) return NaN;
  time += hoursAndMinutesMs(bytes, start + 11);
  let at = start + 16;
  if (at + 3 <= end && bytes[at] === COLON) {
    const second = twoDigits(bytes, at + 1);
    if (second < 0 || second > 59) return NaN;
    time += second * 1000;
    at += 3;
    if (at + 1 < end && bytes[at] === POINT && isDigit(bytes[at + 1])) {
      for (let placeMs = 100; ++at < end && isDigit(bytes[at]); placeMs = (placeMs / 10) | 0) {
        time += (bytes[at] - ZERO) * placeMs;
      }
    }
  }
  if (at === end || (at + 1 === end && bytes[at] === UPPER_Z)) return time;
  if (at + 6 !== end || (bytes[at] !== PLUS && bytes[at] !== MINUS)) return NaN;
  return time + (bytes[at] === PLUS ? -1 : 1) * hoursAndMinutesMs(bytes, at + 1);
}

/** 00:00 to 23:59, else NaN. */
function hoursAndMinutesMs(bytes: Buffer, at: number): number {
  const hours = twoDigits(bytes, at);
  const minutes = twoDigits(bytes, at + 3);
  if ((hours | minutes) < 0 || hours > 23 || minutes > 59 || bytes[at + 2] !== COLON) return NaN;
  return (hours * 60 + minutes) * 60_000;
}

function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= NINE;
}

/** −1 if they aren't digits. */
function twoDigits(bytes: Buffer, at: number): number {
  const tens = bytes[at] - ZERO;
  const ones = bytes[at + 1] - ZERO;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : -1;
}
