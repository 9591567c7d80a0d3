import { MAX_TIMESTAMP, Misfit } from "../../columns/conform.ts";
import { quoted } from "../bytes/text.ts";
import type { ReadOptions } from "../request.ts";
import { DAY_MS, epochDay } from "./calendar.ts";
import { Ambiguous, DAY_FIRST, MONTH_FIRST, UNKNOWN, type Convention } from "./convention.ts";

// All of these see lower-case text with single spaces.
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const BASIC_ISO = /^(\d{4})(\d\d)(\d\d)t(\d\d)(\d\d)(\d\d)?/;
const YEAR_LAST = /^([a-z]{3} \d\d?) (\d\d:\d\d:\d\d(?: utc| gmt| [+-]\d{4})?) (\d{4})$/;
const CLOCK = /(?:t|,? (?:at )?)(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)?|(?= ?[ap]\.?m))(?: ?([ap])\.?m\.?)? ?(.*)$/;
const ZONE = /^(?:z|utc?|gmt)?(?:([+-])(\d\d?)(?::?(\d\d))?)?(?: utc| \([^)]*\))?$/;
const YEAR_FIRST = /^(\d{4}|[+-]\d{6})([-/.])(\d\d?|[a-z]+)\2(\d\d?)$/;
const YEAR_AND_MONTH = /^(\d{4})-(\d\d)$/;
const NUMERIC = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const NAME_FIRST = /^([a-z]+)\.?[ -](?:(\d\d?)(?:st|nd|rd|th)?(?:, ?|[ -]))?(\d{4})$/;
const NAME_SECOND = /^(\d\d?)(?:st|nd|rd|th|\.)?[ /-]?([a-z]+)\.?,?[ /-]?(\d{4}|\d\d)$/;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const MAX_TIME_LENGTH = 100;

type DateOrder = ReadOptions["dateOrder"];

/** A date, with or without a time of day and an offset, in milliseconds since the epoch. No offset means UTC. */
export function parseTime(text: string, order: DateOrder, column: Convention): number | Misfit {
  const tidy = (text.length > MAX_TIME_LENGTH ? "" : text)
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(WEEKDAY, "")
    .replace(YEAR_LAST, "$1 $3 $2")
    .replace(BASIC_ISO, (_, y, m, d, hour, minute, second = "00") => `${y}-${m}-${d}t${hour}:${minute}:${second}`);
  const clock = CLOCK.exec(tidy);
  const offsetMs = clock ? parseOffset(clock[6]) : 0;
  if (Number.isNaN(offsetMs)) {
    return new Misfit(`${quoted(text)} doesn't end in a known time zone: write Z, UTC or an offset such as -05:00`);
  }
  const day = parseDay(clock ? tidy.slice(0, clock.index) : tidy, order, column);
  if (typeof day === "string") return new Ambiguous(`${quoted(text)} ${day}`);
  const time = day * DAY_MS + ((clock ? timeOfDay(clock) : 0) - offsetMs);
  if (Math.abs(time) <= MAX_TIMESTAMP) return time;
  return new Misfit(`${quoted(text)} is not a valid date or time${order ? ` (--date-order is ${order})` : ""}`);
}

/** The day since the epoch, NaN if it is none, or the words for what is ambiguous about it. */
function parseDay(text: string, order: DateOrder, column: Convention): number | string {
  let parts: RegExpExecArray | null;
  if ((parts = YEAR_FIRST.exec(text))) return epochDay(+parts[1], monthNumber(parts[3]), +parts[4]);
  if ((parts = YEAR_AND_MONTH.exec(text))) return epochDay(+parts[1], +parts[2], 1);
  if ((parts = NAME_FIRST.exec(text))) return epochDay(+parts[3], monthNumber(parts[1]), +(parts[2] ?? 1));
  if ((parts = NAME_SECOND.exec(text))) return epochDay(fullYear(parts[3]), monthNumber(parts[2]), +parts[1]);
  if (!(parts = NUMERIC.exec(text))) return NaN;

  const [, first, separator, second, last] = parts;
  const dayFirst = epochDay(fullYear(last), +second, +first);
  const monthFirst = epochDay(fullYear(last), +first, +second);
  if (order === "ymd") return last.length === 2 ? epochDay(fullYear(first), +second, +last) : NaN;
  if (order !== undefined) return order === "dmy" ? dayFirst : monthFirst;
  if (separator === "-" && last.length === 2)
    return "may start or end with the year: give --date-order ymd, dmy or mdy";
  if (Number.isNaN(dayFirst) && Number.isNaN(monthFirst)) return NaN;
  if (dayFirst === monthFirst) return dayFirst;
  if (Number.isNaN(dayFirst) || Number.isNaN(monthFirst)) {
    column.vote(Number.isNaN(dayFirst) ? MONTH_FIRST : DAY_FIRST);
    return Number.isNaN(dayFirst) ? monthFirst : dayFirst;
  }
  const reading = column.choose(separator === "." ? DAY_FIRST : UNKNOWN);
  if (reading === UNKNOWN) return "may have the day or the month first: give --date-order dmy or mdy";
  return reading === DAY_FIRST ? dayFirst : monthFirst;
}

function timeOfDay([, hours, minutes = "0", seconds = "0", fraction = "", half]: RegExpExecArray): number {
  if (+minutes > 59 || +seconds > 59 || (half && +hours > 12)) return NaN;
  const hour = half ? (+hours % 12) + (half === "p" ? 12 : 0) : +hours;
  const ms = ((hour * 60 + +minutes) * 60 + +seconds) * 1000 + +fraction.padEnd(3, "0").slice(0, 3);
  // ISO 8601 allows 24:00 for the end of a day.
  return ms <= DAY_MS ? ms : NaN;
}

function parseOffset(text: string): number {
  const zone = ZONE.exec(text);
  if (zone === null) return NaN;
  const [, sign, hours = "0", minutes = "0"] = zone;
  return +hours > 23 || +minutes > 59 ? NaN : (sign === "-" ? -1 : 1) * (+hours * 60 + +minutes) * 60_000;
}

function monthNumber(text: string): number {
  return text.length < 3 ? Number(text) : MONTHS.findIndex((name) => name.startsWith(text)) + 1;
}

/** Two digits stand for 1969 to 2068, as in POSIX. */
function fullYear(text: string): number {
  return text.length > 2 ? +text : +text + (+text < 69 ? 2000 : 1900);
}
