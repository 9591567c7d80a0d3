import { DATE_FORMAT_TOKEN, type TimeField, type TimeUnit } from "@millrace/shared/cql/core";
import { MAX_TIMESTAMP, Misfit } from "../../columns/conform.ts";
import type { ScalarFunction, SpecializingTable } from "./scalar-function.ts";
import { TimeZone } from "./time-zone.ts";
import { addMonths, bucketStart, FIELDS, UNIT_STARTS } from "./wall-time.ts";

const OUT_OF_RANGE = new Misfit("The result overflows TIMESTAMP");
const MONTHS = "January February March April May June July August September October November December".split(" ");
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const NUMBERED: Readonly<Record<string, (wall: number) => number>> = {
  y: FIELDS.year,
  M: FIELDS.month,
  d: FIELDS.day,
  H: FIELDS.hour,
  h: (wall) => FIELDS.hour(wall) % 12 || 12,
  m: FIELDS.minute,
  s: FIELDS.second,
  S: FIELDS.millisecond,
};

function inRange(time: number): number | Misfit {
  return Math.abs(time) <= MAX_TIMESTAMP ? time : OUT_OF_RANGE;
}

/** When the bucket began whose start the clock showed as `wall`. An hour that the clocks repeat is two buckets. */
function startInstant(zone: TimeZone, time: number, wall: number, isWithinDay: boolean): number | Misfit {
  const sameOffset = wall - zone.offsetMs(time);
  return inRange(isWithinDay && zone.wallOf(sameOffset) === wall ? sameOffset : Math.min(zone.instantOf(wall), time));
}

function extract(field: TimeField, zone: TimeZone): ScalarFunction {
  const read = FIELDS[field];
  return (_field: string, time: number) => read(field === "epoch" ? time : zone.wallOf(time));
}

function dateTrunc(unit: TimeUnit, zone: TimeZone): ScalarFunction {
  const startOf = UNIT_STARTS[unit];
  const isWithinDay = /hour|minute|second/.test(unit);
  return (_unit: string, time: number) => startInstant(zone, time, startOf(zone.wallOf(time)), isWithinDay);
}

function timeBucket(zone: TimeZone): ScalarFunction {
  return (lengthMs: number, time: number) => {
    if (lengthMs <= 0) return new Misfit(`Time_Bucket needs a length above zero, not ${lengthMs}`);
    return startInstant(zone, time, bucketStart(zone.wallOf(time), lengthMs), lengthMs <= 3_600_000);
  };
}

function padded(number: number, width: number): string {
  return number < 0 ? `-${padded(-number, width)}` : String(number).padStart(width, "0");
}

function formatPiece(token: string): (wall: number, offsetMs: number) => string {
  const width = token.length;
  const name = (full: string): string => (width === 3 ? full.slice(0, 3) : full);
  if (token === "yy") return (wall) => padded(FIELDS.year(wall) % 100, 2);
  if (token.startsWith("MMM")) return (wall) => name(MONTHS[FIELDS.month(wall) - 1]);
  if (token.startsWith("E")) return (wall) => name(WEEKDAYS[FIELDS.dow(wall)]);
  if (token === "a") return (wall) => (FIELDS.hour(wall) < 12 ? "AM" : "PM");
  if (token === "XXX") return (_wall, offsetMs) => formatOffset(offsetMs);
  const read = NUMBERED[token[0]];
  if (read) return (wall) => padded(read(wall), width);
  const text = width > 1 ? token.slice(1, -1) || "'" : token;
  return () => text;
}

function formatOffset(offsetMs: number): string {
  const size = Math.abs(offsetMs);
  return size === 0
    ? "Z"
    : `${offsetMs < 0 ? "-" : "+"}${padded(FIELDS.hour(size), 2)}:${padded(FIELDS.minute(size), 2)}`;
}

function dateFormat(format: string, zone: TimeZone): ScalarFunction {
  const pieces = (format.match(DATE_FORMAT_TOKEN) ?? []).map(formatPiece);
  const stepMs = format.includes("S") ? 1 : 1000;
  let [lastStep, lastText] = [NaN, ""];
  return (time: number) => {
    const step = Math.floor(time / stepMs);
    if (step === lastStep) return lastText;
    const offsetMs = zone.offsetMs(time);
    lastStep = step;
    return (lastText = pieces.map((piece) => piece(time + offsetMs, offsetMs)).join(""));
  };
}

function monthsLater(zone: TimeZone): ScalarFunction {
  return (time: number, count: number) => {
    const wall = addMonths(zone.wallOf(time), count);
    return Number.isNaN(wall) ? OUT_OF_RANGE : inRange(count === 0 ? time : zone.instantOf(wall));
  };
}

/** Each takes its time zone as an optional third argument. */
function zoneOf(literals: readonly unknown[]): TimeZone {
  return new TimeZone(literals[2] as string | undefined);
}

export const TIME_FUNCTIONS: SpecializingTable = {
  extract: (literals) => extract(literals[0] as TimeField, zoneOf(literals)),
  date_trunc: (literals) => dateTrunc(literals[0] as TimeUnit, zoneOf(literals)),
  time_bucket: (literals) => timeBucket(zoneOf(literals)),
  date_format: (literals) => dateFormat(literals[1] as string, zoneOf(literals)),
  add_months: (literals) => monthsLater(zoneOf(literals)),
};
