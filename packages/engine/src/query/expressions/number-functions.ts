import type { SqlType } from "@millrace/shared/cql";
import { Misfit } from "../../columns/conform.ts";
import { Decimal, powerOfTen, type Rounding } from "../../columns/decimal.ts";
import { fromDecimal, toDecimal } from "./exact-numbers.ts";
import type { FunctionTable, ScalarFunction } from "./scalar-function.ts";

/** A function that fails outside its domain. NaN in gives NaN out. */
function partial(name: string, apply: (x: number) => number, isOutside: (x: number) => boolean): ScalarFunction {
  return (x: number) => (isOutside(x) ? new Misfit(`${name}(${x}) is undefined`) : apply(x));
}

function power(x: number, y: number): number | Misfit {
  const isUndefined = (x === 0 && y < 0) || (x < 0 && Number.isFinite(y) && !Number.isInteger(y));
  return isUndefined ? new Misfit(`Power(${x}, ${y}) is undefined`) : x ** y;
}

function logarithm(base: number, x: number): number | Misfit {
  if (base <= 0 || base === 1 || x <= 0) return new Misfit(`Log(${base}, ${x}) is undefined`);
  const quotient = Math.log(x) / Math.log(base);
  // The quotient for Log(10, 1000) falls just short of 3.
  return base ** Math.round(quotient) === x ? Math.round(quotient) : quotient;
}

export const NUMBER_FUNCTIONS: FunctionTable = {
  abs: Math.abs,
  sign: Math.sign,
  power,
  sqrt: partial("Sqrt", Math.sqrt, (x) => x < 0),
  cbrt: Math.cbrt,
  exp: Math.exp,
  ln: partial("Ln", Math.log, (x) => x <= 0),
  log10: partial("Log10", Math.log10, (x) => x <= 0),
  log2: partial("Log2", Math.log2, (x) => x <= 0),
  log: logarithm,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: partial("Asin", Math.asin, (x) => Math.abs(x) > 1),
  acos: partial("Acos", Math.acos, (x) => Math.abs(x) > 1),
  atan: Math.atan,
  atan2: Math.atan2,
  degrees: (x: number) => (x / Math.PI) * 180,
  radians: (x: number) => (x / 180) * Math.PI,
  pi: () => Math.PI,
  is_nan: (x: number) => Number(Number.isNaN(x)),
};

const ROUNDINGS: Readonly<Record<string, readonly [Rounding, (x: number) => number] | undefined>> = {
  round: ["half-up", (x) => Math.sign(x) * Math.round(Math.abs(x))],
  trunc: ["down", Math.trunc],
  floor: ["floor", Math.floor],
  ceil: ["ceiling", Math.ceil],
};
/** No number has a digit farther from the point. */
const MAX_DIGITS = 400;
const POWERS_OF_TEN = Array.from({ length: 10 }, (_, exponent) => Number(`1e${exponent}`));

/** A DOUBLE is rounded as the decimal number that it prints as, so Round(2.675, 2) is 2.68. */
export function roundingOf(name: string, operand: SqlType, result: SqlType): ScalarFunction | undefined {
  const rounding = ROUNDINGS[name];
  if (!rounding) return undefined;
  const [mode, toWhole] = rounding;
  const fit = fromDecimal(result);
  const exactly = (cell: number | bigint | Decimal, digits: number): unknown => {
    const value = toDecimal(cell);
    if (value === null) return cell;
    if (digits >= value.scale) return fit(value);
    if (digits >= 0) return fit(value.round(digits, mode));
    const step = powerOfTen(Math.min(-digits, MAX_DIGITS));
    return fit(new Decimal(value.dividedBy(step, 0, mode).units * step, 0));
  };
  if (operand.kind === "bigint" || operand.kind === "decimal") return exactly;
  const boundary = name === "round" ? 0.5 : 0;
  return (x: number, digits: number) => {
    if (digits === 0) return toWhole(x) + 0;
    if (digits < 0 || digits >= POWERS_OF_TEN.length) return exactly(x, digits);
    const scaled = x * POWERS_OF_TEN[digits];
    const shifted = scaled + boundary;
    const isClear = Math.abs(shifted - Math.round(shifted)) > Math.abs(shifted) * 1e-14 + 1e-14;
    return isClear ? toWhole(scaled) / POWERS_OF_TEN[digits] + 0 : exactly(x, digits);
  };
}
