import { MAX_DECIMAL_PRECISION, t } from "../../columns/column-type.ts";
import { Misfit } from "../../columns/conform.ts";
import { parseDecimal } from "../../columns/decimal.ts";
import { parsePlainNumber } from "../values/number-text.ts";
import { MAX_EXACT_DIGITS } from "../values/plain-forms.ts";
import type { Guess } from "./column-type.ts";
import { suggests } from "./name-hints.ts";

const CENT_DIGITS = 2;
/** An amount with more digits after the point was computed in floats. */
const MAX_MONEY_SCALE = 8;
/** A float that is printed in full has up to this many digits. */
const PRINTED_FLOAT_DIGITS = 17;

/** The narrowest type that keeps all these numbers whole. They have a decimal point and no separators. */
export function numberType(name: string, numbers: readonly string[], isWholeFile: boolean): Guess {
  let [wholeDigits, scale, leastScale, digits] = [0, 0, Infinity, 0];
  let hasExponent = false;
  for (const number of numbers) {
    const [, whole, fraction = "", exponent] = /^[+-]?0*(\d*)(?:\.(\d*))?(e.*)?$/i.exec(number) ?? ["", ""];
    wholeDigits = Math.max(wholeDigits, whole.length);
    scale = Math.max(scale, fraction.length);
    leastScale = Math.min(leastScale, fraction.length);
    digits = Math.max(digits, (whole + fraction).replace(/^0+/, "").length);
    hasExponent ||= exponent !== undefined;
  }
  const allFit = ({ spec }: Guess["type"]): boolean =>
    numbers.every((number) => !(parsePlainNumber(spec, number) instanceof Misfit));
  const tooLong: Guess = { type: t.text, note: "its numbers have more digits than any numeric type holds" };
  if (hasExponent) return allFit(t.float) ? { type: t.float } : tooLong;

  // Whole amounts in the part that was read say nothing about the cents in the rest.
  const isMoney = suggests.money(name) && scale <= MAX_MONEY_SCALE && (scale > 0 || !isWholeFile);
  const decimalScale = isMoney ? Math.max(scale, CENT_DIGITS) : scale;
  const fitsDecimal = wholeDigits + decimalScale <= MAX_DECIMAL_PRECISION;
  const decimal = (note: string): Guess => ({ type: t.decimal(MAX_DECIMAL_PRECISION, decimalScale), note });
  if (fitsDecimal && (isMoney || (scale === CENT_DIGITS && leastScale === CENT_DIGITS))) {
    return decimal(isMoney ? "it looks like money" : "its values have two decimal places, as money has");
  }
  if (scale === 0) {
    if (wholeDigits <= MAX_EXACT_DIGITS) return { type: t.int };
    return allFit(t.bigint) ? { type: t.bigint } : tooLong;
  }
  if (digits <= MAX_EXACT_DIGITS || numbers.every(survivesAsFloat)) return { type: t.float };
  if (fitsDecimal) return decimal("it has more digits than a float holds");
  return digits <= PRINTED_FLOAT_DIGITS && !isMoney ? { type: t.float } : tooLong;
}

/** Whether the nearest float, printed to as many places, is the same number. */
function survivesAsFloat(number: string): boolean {
  const exact = parseDecimal(number);
  if (exact === null || exact.scale > 100) return false;
  const float = Number(number);
  return [String(float), float.toFixed(exact.scale)].some((text) => parseDecimal(text)?.equals(exact));
}
