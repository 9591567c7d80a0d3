import { sqlTypeName, type SqlType } from "@millrace/shared/cql/core";
import { MAX_TIMESTAMP, Misfit } from "../../columns/conform.ts";
import { Decimal, parseDecimal, powerOfTen } from "../../columns/decimal.ts";
import type { FunctionTable, ScalarFunction } from "./scalar-function.ts";

export const DIVISION_BY_ZERO = new Misfit("Division by zero");

function overflow(value: bigint | Decimal, type: SqlType): Misfit {
  return new Misfit(`${value.toString()} overflows ${sqlTypeName(type)}`);
}

/** A cell of any number type as the decimal that it prints as. Null for NaN and the infinities. */
export function toDecimal(cell: number | bigint | Decimal): Decimal | null {
  if (typeof cell === "object") return cell;
  return typeof cell === "bigint" || Number.isSafeInteger(cell)
    ? new Decimal(BigInt(cell), 0)
    : parseDecimal(String(cell));
}

/** Gives a decimal as a cell of a number type, or a Misfit. A DECIMAL rounds half up, and a whole type truncates. */
export function fromDecimal(type: SqlType): (value: Decimal) => unknown {
  if (type.kind === "float") return (value) => value.toNumber();
  if (type.kind === "decimal") {
    const limit = powerOfTen(type.precision);
    return (value) => {
      const scaled = value.scale === type.scale ? value : value.round(type.scale, "half-up");
      return scaled.units < limit && scaled.units > -limit ? scaled : overflow(value, type);
    };
  }
  const limit = type.kind === "timestamp" ? MAX_TIMESTAMP : Number.MAX_SAFE_INTEGER;
  return (value) => {
    const whole = value.units / powerOfTen(value.scale);
    if (type.kind === "bigint") return fitBigint(whole);
    return whole <= limit && whole >= -limit ? Number(whole) : overflow(value, type);
  };
}

function fitBigint(value: bigint): bigint | Misfit {
  return BigInt.asIntN(64, value) === value ? value : overflow(value, { kind: "bigint", nullable: false });
}

const BIGINT_FUNCTIONS: FunctionTable = {
  "+": (a: bigint, b: bigint) => fitBigint(a + b),
  "-": (a: bigint, b: bigint) => fitBigint(a - b),
  "*": (a: bigint, b: bigint) => fitBigint(a * b),
  "/": (a: bigint, b: bigint) => (b === 0n ? DIVISION_BY_ZERO : fitBigint(a / b)),
  "%": (a: bigint, b: bigint) => (b === 0n ? DIVISION_BY_ZERO : a % b),
  negate: (a: bigint) => fitBigint(-a),
  abs: (a: bigint) => fitBigint(a < 0n ? -a : a),
  sign: (a: bigint) => Math.sign(Number(a)),
};

function decimalFunctions(result: SqlType): FunctionTable {
  const fit = fromDecimal(result);
  const scale = result.kind === "decimal" ? result.scale : 0;
  return {
    "+": (a: Decimal, b: Decimal) => fit(a.plus(b)),
    "-": (a: Decimal, b: Decimal) => fit(a.minus(b)),
    "*": (a: Decimal, b: Decimal) => fit(a.times(b)),
    "/": (a: Decimal, b: Decimal) => (b.units === 0n ? DIVISION_BY_ZERO : fit(a.dividedBy(b, scale, "half-up"))),
    "%": (a: Decimal, b: Decimal) =>
      b.units === 0n ? DIVISION_BY_ZERO : fit(a.minus(b.times(a.dividedBy(b, 0, "down")))),
    negate: (a: Decimal) => a.negated(),
    abs: (a: Decimal) => a.abs(),
    sign: (a: Decimal) => Math.sign(Number(a.units)),
  };
}

/** Arithmetic over BIGINT and DECIMAL. */
export function exactFunctionOf(name: string, operand: SqlType, result: SqlType): ScalarFunction | undefined {
  if (operand.kind === "bigint") return BIGINT_FUNCTIONS[name];
  return operand.kind === "decimal" ? decimalFunctions(result)[name] : undefined;
}
