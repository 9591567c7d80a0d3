import { DATE_FORMAT_TOKEN } from "../functions/time-arguments.ts";
import { refuse } from "../refusal.ts";
import type { Call, CallRules } from "./calls.ts";
import { DAY_MS, plus, quoteText } from "./sql-text.ts";
import { infix, operand, whole, type Term } from "./term.ts";
import { writtenOut } from "./written-out.ts";

const WEEK_MS = 7 * DAY_MS;
/** 1 January 1970 was a Thursday. */
const SINCE_MONDAY_MS = 3 * DAY_MS;
const LENGTHS_MS = new Map(
  Object.entries({ week: WEEK_MS, day: DAY_MS, hour: 3_600_000, minute: 60_000, second: 1000, millisecond: 1 }),
);
/** The letter of each field in a date format. Flink's EXTRACT is wrong before 1970. */
const FIELDS = new Map(
  Object.entries({ year: "y", quarter: "Q", month: "M", day: "d", hour: "H", minute: "m", second: "s" }),
);
const NUMERIC_FORMATS = "yyyy yy MM M dd d HH H hh h mm m ss s SSS".split(" ");

function inUtc({ args }: Call): void {
  if (args.length > 2) refuse("On Flink, dates are those of UTC", args[2].at, "Leave the time zone out.");
}

function bucket(time: Term, lengthMs: number): Term {
  const since = plus(operand(time), lengthMs % WEEK_MS === 0 ? SINCE_MONDAY_MS : 0);
  return infix(`${operand(time)} - MOD(MOD(${since}, ${lengthMs}) + CAST(${lengthMs} AS BIGINT), ${lengthMs})`);
}

export const TIME_CALLS: CallRules = {
  extract([, time], call) {
    inUtc(call);
    const letter = FIELDS.get(writtenOut(call.args[0], "the field"));
    if (!letter) refuse(`On Flink, the fields of a time are ${[...FIELDS.keys()].join(", ")}`, call.at);
    return whole(`CAST(DATE_FORMAT(TO_TIMESTAMP_LTZ(${time.sql}, 3), '${letter}') AS BIGINT)`);
  },
  date_trunc([, time], call) {
    inUtc(call);
    const lengthMs = LENGTHS_MS.get(writtenOut(call.args[0], "the unit"));
    return bucket(time, lengthMs ?? refuse("On Flink, the largest unit of Date_Trunc is a week", call.at));
  },
  time_bucket([, time], call) {
    inUtc(call);
    const lengthMs = writtenOut<number>(call.args[0], "the length");
    return bucket(time, lengthMs > 0 ? lengthMs : refuse("A bucket's length must be above 0", call.at));
  },
  date_format([time], call) {
    inUtc(call);
    const format = writtenOut<string>(call.args[1], "the format");
    const differs = (token: string): boolean => /^[a-z[\]{}#]|^'$/i.test(token) && !NUMERIC_FORMATS.includes(token);
    const token = format.match(DATE_FORMAT_TOKEN)?.find(differs);
    if (token) refuse(`On Flink, ${token} in a date format depends on the cluster's locale or means more`, call.at);
    return whole(`DATE_FORMAT(TO_TIMESTAMP_LTZ(${time.sql}, 3), ${quoteText(format)})`);
  },
};
