import type { TimeField, TimeUnit } from "@millrace/shared/cql";
import { DAY_MS } from "../../formats/values/calendar.ts";

/* Calendar arithmetic on wall-clock times, which are milliseconds since 1970-01-01 00:00 on that clock. */

/** The calendar repeats every 400 years, which lets dates be worked out well inside the range of a Date. */
const ERA_MS = 146_097 * DAY_MS;
const WEEK_MS = 7 * DAY_MS;
/** 1970 began on a Thursday. */
const FIRST_MONDAY = 4 * DAY_MS;

function floorTo(time: number, lengthMs: number): number {
  return Math.floor(time / lengthMs) * lengthMs + 0;
}

let lastDate = { start: NaN, year: 0, month: 0, day: 0 };

/** Months count from 1. Neighbouring rows mostly fall on one day. */
function dateOf(wall: number): typeof lastDate {
  const start = floorTo(wall, DAY_MS);
  if (start === lastDate.start) return lastDate;
  const era = Math.floor(start / ERA_MS);
  const date = new Date(start - era * ERA_MS);
  lastDate = { start, year: date.getUTCFullYear() + 400 * era, month: date.getUTCMonth() + 1, day: date.getUTCDate() };
  return lastDate;
}

/** A month outside 1 to 12 lies in another year. */
function monthStart(year: number, month: number): number {
  const era = Math.floor((year - 2000) / 400);
  return Date.UTC(year - 400 * era, month - 1) + era * ERA_MS;
}

/** Weeks begin on Mondays, so lengths of whole weeks do. */
export function bucketStart(wall: number, lengthMs: number): number {
  return lengthMs % WEEK_MS === 0 ? floorTo(wall - FIRST_MONDAY, lengthMs) + FIRST_MONDAY : floorTo(wall, lengthMs);
}

export const UNIT_STARTS: Readonly<Record<TimeUnit, (wall: number) => number>> = {
  year: (wall) => monthStart(dateOf(wall).year, 1),
  quarter: (wall) => monthStart(dateOf(wall).year, FIELDS.quarter(wall) * 3 - 2),
  month: (wall) => floorTo(wall, DAY_MS) - (dateOf(wall).day - 1) * DAY_MS,
  week: (wall) => bucketStart(wall, WEEK_MS),
  day: (wall) => floorTo(wall, DAY_MS),
  hour: (wall) => floorTo(wall, 3_600_000),
  minute: (wall) => floorTo(wall, 60_000),
  second: (wall) => floorTo(wall, 1000),
  millisecond: (wall) => wall,
};

/** An ISO week belongs to the year of its Thursday. */
function thursdayOf(wall: number): number {
  return UNIT_STARTS.week(wall) + 3 * DAY_MS;
}

export const FIELDS: Readonly<Record<TimeField, (wall: number) => number>> = {
  year: (wall) => dateOf(wall).year,
  quarter: (wall) => Math.ceil(dateOf(wall).month / 3),
  month: (wall) => dateOf(wall).month,
  week: (wall) => Math.ceil(FIELDS.doy(thursdayOf(wall)) / 7),
  day: (wall) => dateOf(wall).day,
  hour: (wall) => Math.floor((wall - floorTo(wall, DAY_MS)) / 3_600_000),
  minute: (wall) => Math.floor((wall - floorTo(wall, 3_600_000)) / 60_000),
  second: (wall) => Math.floor((wall - floorTo(wall, 60_000)) / 1000),
  millisecond: (wall) => wall - floorTo(wall, 1000),
  dow: (wall) => FIELDS.isodow(wall) % 7,
  isodow: (wall) => Math.floor((wall - UNIT_STARTS.week(wall)) / DAY_MS) + 1,
  doy: (wall) => Math.floor((wall - UNIT_STARTS.year(wall)) / DAY_MS) + 1,
  isoyear: (wall) => dateOf(thursdayOf(wall)).year,
  epoch: (wall) => Math.floor(wall / 1000),
};

/** A day that the new month lacks becomes its last. */
export function addMonths(wall: number, count: number): number {
  const { start, year, month, day } = dateOf(wall);
  const lastDay = monthStart(year, month + count + 1) - DAY_MS;
  return Math.min(monthStart(year, month + count) + (day - 1) * DAY_MS, lastDay) + (wall - start);
}
