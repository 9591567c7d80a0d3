import { conform, Misfit } from "../../columns/conform.ts";
import { parseDecimal } from "../../columns/decimal.ts";
import type { TypeSpec } from "../../columns/field.ts";
import { SEMICOLON, TAB } from "../bytes/ascii.ts";
import { quoted } from "../bytes/text.ts";
import { Ambiguous, DECIMAL_COMMA, DECIMAL_POINT, UNKNOWN } from "./convention.ts";
import type { Convention, Conventions, Reading } from "./convention.ts";

const NUMBER = /^([+-]?)([.,]?\d[\d.,' ]*)([eE][+-]?\d+)?$/;
/** Digits ungrouped, in threes, or in the Indian way (12,34,567). */
const WITH_POINT = /^(?:\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/;
const WITH_COMMA = /^(?:\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\1\d{3})*)(?:,\d+)?$/;
/** (12.50) and 12.50-, as accounts are printed. */
const LEDGER_NEGATIVE = /^\((\d.*)\)$|^(\d.*)-$/;
export const NOT_FINITE = /^(?:nan|([+-]?)(?:inf|infinity|∞))$/i;
/** Far beyond any number that fits a column, and short enough to keep BigInt quick. */
export const MAX_NUMBER_LENGTH = 2000;

/** A number as people write it, as a conformed value of a numeric type or a Misfit. */
export function parseNumber(type: TypeSpec, text: string, input: Conventions, column: Convention): unknown {
  const special = type.kind === "float" ? NOT_FINITE.exec(text) : null;
  if (special) return special[1] === undefined ? NaN : Number(`${special[1]}Infinity`);
  const plain = toPlainNumber(type, text, input, column);
  return plain instanceof Misfit ? plain : parsePlainNumber(type, plain);
}

/** The same digits with a decimal point and no separators. */
export function toPlainNumber(type: TypeSpec, text: string, input: Conventions, column: Convention): string | Misfit {
  const tidy = text
    .replace(/[\u00a0\u2009\u202f\uff0b-\uff19]/g, (wide) => wide.normalize("NFKC"))
    .replace("−", "-")
    .replaceAll("’", "'")
    .replace(LEDGER_NEGATIVE, "-$1$2");
  const match = tidy.length > MAX_NUMBER_LENGTH ? null : NUMBER.exec(tidy);
  if (match === null) return new Misfit(`${quoted(text)} is not a number`);
  const [, sign, digits, exponent = ""] = match;
  const reading = readingOf(type, digits, input, column);
  if (reading === null) {
    const mark = input.options.decimalMark;
    return new Misfit(`${quoted(text)} is not a number${mark ? ` with the decimal mark "${mark}"` : ""}`);
  }
  if (reading === UNKNOWN) {
    return new Ambiguous(
      `${quoted(text)} may have a decimal mark or a thousands separator: give --decimal-mark . or ,`,
    );
  }
  const plain =
    reading === DECIMAL_POINT ? digits.replace(/[,' ]/g, "") : digits.replace(/[.' ]/g, "").replace(",", ".");
  return sign + plain + exponent;
}

/** A number in JSON's form. No digit is lost on the way to an exact type. */
export function parsePlainNumber(type: TypeSpec, text: string): unknown {
  if (type.kind === "float") {
    const value = Number(text);
    return Number.isFinite(value) ? value : new Misfit(`${quoted(text)} overflows a float`);
  }
  const exact = text.length > MAX_NUMBER_LENGTH ? null : parseDecimal(text);
  if (exact === null) return new Misfit(`${quoted(text)} is out of range`);
  if (type.kind === "decimal") return conform(type, exact);
  const whole = exact.scale === 0 ? exact : exact.round(0, "down");
  if (whole !== exact && !whole.equals(exact)) return new Misfit(`${quoted(text)} is not a whole number`);
  if (type.kind === "bigint") return conform(type, whole.units);
  const value = Number(whole.units);
  if (Number.isSafeInteger(value)) return conform(type, value);
  return new Misfit(`${quoted(text)} overflows ${type.kind === "int" ? "an int" : "a timestamp"}`);
}

/** How a form with two readings is usually meant, given the mark in it and the input's delimiter. */
export function usualReading(type: TypeSpec, mark: "." | ",", delimiter: number | null): Reading {
  const whole = type.kind !== "float" && type.kind !== "decimal";
  if (mark === ".") return delimiter !== SEMICOLON ? DECIMAL_POINT : whole ? DECIMAL_COMMA : UNKNOWN;
  if (whole) return DECIMAL_POINT;
  return delimiter === SEMICOLON ? DECIMAL_COMMA : delimiter === TAB ? UNKNOWN : DECIMAL_POINT;
}

function readingOf(type: TypeSpec, digits: string, input: Conventions, column: Convention): Reading | null {
  const { decimalMark } = input.options;
  const withPoint = decimalMark !== "," && WITH_POINT.test(digits);
  const withComma = decimalMark !== "." && WITH_COMMA.test(digits);
  if (withPoint && withComma) {
    const mark = digits.includes(",") ? "," : digits.includes(".") ? "." : null;
    return mark === null ? DECIMAL_POINT : column.choose(usualReading(type, mark, input.delimiter));
  }
  if (!withPoint && !withComma) return null;
  const reading = withPoint ? DECIMAL_POINT : DECIMAL_COMMA;
  column.vote(reading);
  return reading;
}
