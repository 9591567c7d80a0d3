import { CqlError } from "../error.ts";
import type { Span } from "../types.ts";

const UNITS = ["year", "quarter", "month", "week", "day", "hour", "minute", "second", "millisecond"] as const;
const FIELDS = [...UNITS, "dow", "isodow", "doy", "isoyear", "epoch"] as const;
const FORMAT_FIELDS = "yyyy yy MMMM MMM MM M dd d EEEE EEE HH H hh h mm m ss s SSS a XXX".split(" ");

export type TimeUnit = (typeof UNITS)[number];
export type TimeField = (typeof FIELDS)[number];

/** A piece of a Date_Format pattern: a run of one letter, text in single quotes, or any other character. */
export const DATE_FORMAT_TOKEN = /([A-Za-z])\1*|'[^']*'|[^]/g;

function oneOf(names: readonly string[], what: string): (text: string, at: Span) => string {
  return (text, at) => {
    const name = text.toLowerCase().replace(/s$/, "");
    if (names.includes(name)) return name;
    throw new CqlError(`'${text}' is not ${what}`, at, `Write one of ${names.join(", ")}.`);
  };
}

/** Arguments that must be written out, so that they are checked before the job runs. Each gives the text to keep. */
export const TIME_ARGUMENTS = {
  unit: oneOf(UNITS, "a unit of time"),
  field: oneOf(FIELDS, "a part of a timestamp"),
  zone(text: string, at: Span): string {
    try {
      return new Intl.DateTimeFormat("en-US", { timeZone: text }).resolvedOptions().timeZone;
    } catch {
      throw new CqlError(`'${text}' is not a time zone`, at, "Write its IANA name, such as 'America/New_York'.");
    }
  },
  format(text: string, at: Span): string {
    const unknown = text
      .match(DATE_FORMAT_TOKEN)
      ?.find((token) => /^[a-z]/i.test(token) && !FORMAT_FIELDS.includes(token));
    if (unknown === undefined && !text.includes("%")) return text;
    const suggestion = `Write a format such as 'yyyy-MM-dd HH:mm:ss', from ${FORMAT_FIELDS.join(", ")}.`;
    throw new CqlError(`Date_Format doesn't know ${unknown ?? "%"}`, at, suggestion);
  },
};
