import type { TimeUnit } from "@millrace/shared";
import { conform, MAX_TIMESTAMP, Misfit } from "../../columns/conform.ts";
import { parseDecimal } from "../../columns/decimal.ts";
import type { TypeSpec } from "../../columns/field.ts";
import { ZERO } from "../bytes/ascii.ts";
import { quoted } from "../bytes/text.ts";
import { compactDay, DAY_MS } from "./calendar.ts";
import { Ambiguous, UNKNOWN, USUAL_UNIT, type Convention, type Conventions } from "./convention.ts";
import { MAX_NUMBER_LENGTH, parsePlainNumber } from "./number-text.ts";
import { MAX_EXACT_DIGITS, toBigInt } from "./plain-forms.ts";

const NANOSECONDS: Readonly<Record<TimeUnit, bigint>> = { s: 1_000_000_000n, ms: 1_000_000n, us: 1000n, ns: 1n };
const DIGITS_BELOW_MS: Readonly<Record<TimeUnit, number>> = { s: 0, ms: 0, us: 3, ns: 6 };
const MAX_MS_IN_A_BIGINT = Math.floor(2 ** 63 / 1e6);
/** Spreadsheets count days from 1900. Ticks look the same, so only a column that is named for dates is doubted. */
const DAY_NUMBER = /^\d{5}(?:\.\d+)?$/;
const DATE_NAME = /(?<!up)dat(?:e|um)/i;
const UNIT_NAMES = { s: "seconds", ms: "milliseconds", us: "microseconds", ns: "nanoseconds" };

/** The unit in which a count with this many digits is a time of our era. Null for a count that is one in none. */
export function likelyUnit(digits: number): TimeUnit | null {
  return digits < 9 ? null : digits <= 10 ? "s" : digits <= 13 ? "ms" : digits <= 16 ? "us" : "ns";
}

/**
 * Reads the times of one column that are bare numbers. Without `--time-unit` they count the usual unit: milliseconds
 * or ticks, and nanoseconds for a point of line protocol. A number that looks like another unit, or like a date, is
 * ambiguous unless other numbers of the column show that it just lies among ticks.
 */
export class BareTimes {
  private readonly convention: Convention;

  constructor(
    private readonly usual: TimeUnit,
    private readonly given: TimeUnit | undefined,
    private readonly path: string,
    private readonly input: Conventions,
  ) {
    this.convention = input.of("unit", `${usual} ${path}`);
  }

  /** The unit of every number from now on, or null while some may be ambiguous. */
  get unit(): TimeUnit | null {
    return this.given ?? (this.convention.hasQuorum ? this.usual : null);
  }

  /** Milliseconds from plain digits, or NaN if they need `read`. */
  readDigits(bytes: Buffer, start: number, end: number): number {
    const { unit } = this;
    if (unit === null) return NaN;
    const msEnd = end - DIGITS_BELOW_MS[unit];
    if (msEnd - start > MAX_EXACT_DIGITS) return NaN;
    let count = 0;
    for (let at = start; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit < 0 || digit > 9) return NaN;
      if (at < msEnd) count = count * 10 + digit;
    }
    const ms = unit === "s" ? count * 1000 : count;
    return ms <= MAX_TIMESTAMP ? ms : NaN;
  }

  /** Nanoseconds from a whole number, or null if it needs `read`. */
  readNanoseconds(bytes: Buffer, start: number, end: number): bigint | null {
    const ms = this.unit === "ns" && end - start > DIGITS_BELOW_MS.ns ? this.readDigits(bytes, start, end) : NaN;
    if (!(ms < MAX_MS_IN_A_BIGINT)) return null;
    let rest = 0;
    for (let at = end - DIGITS_BELOW_MS.ns; at < end; at++) rest = rest * 10 + bytes[at] - ZERO;
    return toBigInt(ms) * NANOSECONDS.ms + toBigInt(rest);
  }

  /** A timestamp gets milliseconds, rounded down; a bigint nanoseconds; any other type the number as it is written. */
  read(type: TypeSpec, text: string): unknown {
    if (type.kind === "text") return text;
    if (type.kind === "int" || type.kind === "float" || type.kind === "decimal") return parsePlainNumber(type, text);
    if (type.kind !== "timestamp" && type.kind !== "bigint")
      return new Misfit(`a time is not of the type ${type.kind}`);
    const count = text.length > MAX_NUMBER_LENGTH ? null : parseDecimal(text);
    if (count === null) return new Misfit(`${quoted(text)} is out of range`);
    const divisor = 10n ** BigInt(count.scale);
    const other = this.given ? null : this.otherReading(text, count.units / divisor);
    if (other !== null) return other;

    const unit = this.given ?? this.usual;
    // These may be ticks, whose order a dropped fraction would change.
    if (unit === "ms" && type.kind === "timestamp") return parsePlainNumber(type, text);
    const nanoseconds = floorDivide(count.units * NANOSECONDS[unit], divisor);
    if (type.kind === "bigint") return conform(type, nanoseconds);
    const ms = Number(floorDivide(nanoseconds, NANOSECONDS.ms));
    return Math.abs(ms) <= MAX_TIMESTAMP ? ms : new Misfit(`${quoted(text)} ${UNIT_NAMES[unit]} overflow a timestamp`);
  }

  /** The present time, as `read` would give it. */
  now(type: TypeSpec): unknown {
    const nanoseconds = BigInt(Date.now()) * NANOSECONDS.ms;
    return this.read(type, String(nanoseconds / NANOSECONDS[this.given ?? this.usual]));
  }

  /** Null if the usual unit applies. */
  private otherReading(text: string, whole: bigint): number | Ambiguous | null {
    const { usual, convention } = this;
    const likely = likelyUnit(String(whole < 0n ? -whole : whole).length) ?? usual;
    const day = usual === "ms" ? compactDay(text) : NaN;
    const isDayNumber = usual === "ms" && DAY_NUMBER.test(text) && DATE_NAME.test(this.path);
    if (likely === usual && Number.isNaN(day) && !isDayNumber) {
      // 0 and −1 often stand for "no time", whatever the unit.
      if (whole > 0n) convention.vote(USUAL_UNIT);
      return null;
    }
    if (convention.choose(UNKNOWN) === USUAL_UNIT) return null;
    const ambiguous = (reading: string, remedy: string): Ambiguous =>
      new Ambiguous(
        `${quoted(text)} looks like ${reading}: ${remedy}, or --time-unit ${usual} if it counts ${UNIT_NAMES[usual]}`,
      );
    if (likely !== usual) return ambiguous(`${UNIT_NAMES[likely]} since 1970`, `give --time-unit ${likely}`);
    if (isDayNumber) return ambiguous("a spreadsheet's day number", "give its cells a date format before saving");
    return this.input.options.dateOrder === "ymd" ? day * DAY_MS : ambiguous("a date", "give --date-order ymd");
  }
}

function floorDivide(dividend: bigint, divisor: bigint): bigint {
  return (dividend < 0n ? dividend - divisor + 1n : dividend) / divisor;
}
