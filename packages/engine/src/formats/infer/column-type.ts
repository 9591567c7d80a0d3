import type { FormatOptions } from "@millrace/shared";
import { t, type ColumnType } from "../../columns/column-type.ts";
import { Misfit } from "../../columns/conform.ts";
import { quoted } from "../bytes/text.ts";
import { likelyUnit } from "../values/bare-times.ts";
import { compactDay } from "../values/calendar.ts";
import { Ambiguous, type Conventions } from "../values/convention.ts";
import { NOT_FINITE, toPlainNumber } from "../values/number-text.ts";
import { parseTime } from "../values/time-text.ts";
import { NULL_WORD } from "../values/value-reader.ts";
import { suggests } from "./name-hints.ts";
import { numberType } from "./number-type.ts";
import type { ObservedColumn } from "./observe.ts";

export interface Guess {
  readonly type: ColumnType;
  readonly note?: string;
  /** The column has this type only with these options. Where they can't be had, it has the type `otherwise`. */
  readonly needs?: { readonly options: FormatOptions; readonly otherwise: Guess };
}

export interface Context {
  readonly conventions: Conventions;
  readonly isWholeFile: boolean;
}

const BOOLEAN = /^(?:true|false|yes|no)$/i;
const CODE_START = /^(?:-?0\d|\+\d+$)/;
const PLAIN_INTEGER = /^-?\d+$/;
/** Also a version, or a part's number. */
const DOUBTFUL_DATE = /^\d\d?[-.]\d\d?[-.]\d\d$|^\d{4}-\d\d$/;
const LONG_JSON_NUMBER = /[[:,]\s*-?\d{16,}\s*[,\]}]/;
/** With this share of numbers or dates among its values, a column is text only because of a few bad ones. */
const NEARLY_ALL = 0.8;

/** A type that takes every value of the column and damages none. */
export function guessType(column: ObservedColumn, context: Context): Guess {
  const { forms, values } = column;
  const texts = [...values.keys()].map((text) => text.trim()).filter((text) => text !== "" && !NULL_WORD.test(text));
  const guess = forms.has("nested") ? nestedType(texts) : plainType(column, texts, context);
  const { kind } = guess.type.spec;
  const hasNulls = column.hasNulls || (kind !== "text" && kind !== "json" && texts.length < values.size);
  return hasNulls ? nullable(guess) : guess;
}

function nullable({ type, note, needs }: Guess): Guess {
  return { type: type.nullable, note, needs: needs && { ...needs, otherwise: nullable(needs.otherwise) } };
}

function nestedType(texts: readonly string[]): Guess {
  if (!texts.some((text) => LONG_JSON_NUMBER.test(text))) return { type: t.json };
  return {
    type: t.text,
    note: "it holds JSON with numbers that a json column would round; a struct or list keeps them",
  };
}

function plainType(column: ObservedColumn, texts: readonly string[], context: Context): Guess {
  const { name, forms } = column;
  const isOnly = (form: string): boolean => [...forms].every((each) => each === form);
  if (texts.length === 0) return { type: t.text, note: "it has no values to tell by" };
  if (isOnly("boolean") || (!isOnly("string") && texts.every((text) => BOOLEAN.test(text)))) return { type: t.bool };

  const { options } = context.conventions;
  const dates = context.conventions.of("date", name);
  const isTime = (text: string): boolean =>
    !isBad(parseTime(text, options.dateOrder, dates)) && (suggests.time(name) || !DOUBTFUL_DATE.test(text));
  if (texts.every(isTime)) return { type: t.timestamp };
  if (isOnly("string")) return { type: t.text };
  if (suggests.code(name)) return { type: t.text, note: "its name suggests codes, which may start with 0" };

  const convention = context.conventions.of("number", name);
  const isTyped = !forms.has("untyped") && !forms.has("string") && !forms.has("boolean");
  const plain = (text: string): string | Misfit =>
    isTyped || PLAIN_INTEGER.test(text) ? text : toPlainNumber(t.float.spec, text, context.conventions, convention);
  const isNumber = (text: string): boolean => !isBad(plain(text)) || NOT_FINITE.test(text);
  if (!texts.every(isNumber))
    return { type: t.text, note: nearMiss(column, texts, { numbers: isNumber, dates: isTime }) };
  const code = isTyped ? undefined : texts.find((text) => CODE_START.test(text));
  if (code) return { type: t.text, note: `${quoted(code)} would lose its start as a number` };
  if (texts.some((text) => NOT_FINITE.test(text)) || (forms.has("float") && !suggests.money(name)))
    return { type: t.float };

  // Every value has voted by now.
  const numbers = texts.map(plain);
  if (!numbers.every((number) => typeof number === "string")) {
    return {
      type: t.decimal(18, Math.max(3, ...new Set(texts.map(trailingDigits)))),
      note: "its decimal mark is open",
    };
  }
  const guess = numberType(name, numbers, context.isWholeFile && !forms.has("float"));
  return (suggests.time(name) && bareTimeType(numbers, guess)) || guess;
}

function bareTimeType(numbers: readonly string[], otherwise: Guess): Guess | null {
  const timestamp = (options: FormatOptions, note: string): Guess => ({
    type: t.timestamp,
    note,
    needs: { options, otherwise },
  });
  if (numbers.every((number) => !Number.isNaN(compactDay(number))))
    return timestamp({ dateOrder: "ymd" }, "dates without separators");
  const [timeUnit, ...others] = new Set(numbers.map((number) => likelyUnit(number.search(/\.|$/))));
  const isWhole = numbers.every((number) => PLAIN_INTEGER.test(number));
  if (timeUnit === null || others.length > 0 || numbers.some((number) => /^-|e/i.test(number))) return null;
  if (timeUnit === "ms" && !isWhole) return null;
  return timestamp({ timeUnit }, `a count of ${timeUnit} since 1970; a timestamp keeps milliseconds`);
}

function nearMiss(
  { values }: ObservedColumn,
  texts: readonly string[],
  tests: Record<string, (text: string) => boolean>,
): string | undefined {
  const first = texts.slice(0, 100);
  const [what, fits] =
    Object.entries(tests).find(([, fits]) => first.filter(fits).length >= NEARLY_ALL * first.length) ?? [];
  const odd = fits && texts.find((text) => !fits(text));
  const line = [...values].find(([text]) => text.trim() === odd)?.[1];
  return odd ? `most of its values are ${what}, but line ${line} has ${quoted(odd)}` : undefined;
}

function isBad(value: unknown): boolean {
  return value instanceof Misfit && !(value instanceof Ambiguous);
}

function trailingDigits(text: string): number {
  return Math.min(9, /[.,](\d+)$/.exec(text)?.[1].length ?? 0);
}
