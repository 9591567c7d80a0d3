import { sqlTypeName, type SqlType } from "@millrace/shared/cql/core";
import { MAX_TIMESTAMP, Misfit } from "../../columns/conform.ts";
import { parseDecimal, type Decimal } from "../../columns/decimal.ts";
import { formatText, parseText } from "../../formats/index.ts";
import { typeSpecOf } from "../fields.ts";
import { cellOf, valueOfCell } from "./cell.ts";
import { fromDecimal, toDecimal } from "./exact-numbers.ts";
import { shown, type ScalarFunction } from "./scalar-function.ts";

const WHOLE_TEXT = /^[+-]?\d+$/;
const FLOAT_TEXT = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const FLOAT_WORDS = new Map([
  ["nan", NaN],
  ["infinity", Infinity],
  ["-infinity", -Infinity],
]);

/** The conversion of a cell to another shape. */
export function converterOf(from: SqlType, to: SqlType): ScalarFunction {
  if (to.kind === "text") {
    const spec = typeSpecOf(from);
    return (cell: unknown) => formatText(spec, valueOfCell(from, cell));
  }
  if (from.kind === "text") {
    const parse = parserOf(to);
    return (text: string) => parse(text.trim()) ?? new Misfit(`${shown(text)} can't be read as ${sqlTypeName(to)}`);
  }
  if (to.kind === "bool") return (cell: number | bigint) => (Number(cell) === 0 ? 0 : 1);
  if (to.kind === "float" && from.kind === "bigint") return Number;
  const fit = fromDecimal(to);
  const exactly = (cell: number | bigint | Decimal): unknown => {
    // A large DOUBLE prints with fewer digits than it has.
    const value = toDecimal(to.kind === "bigint" && Number.isInteger(cell) ? BigInt(cell as number) : cell);
    return value === null ? new Misfit(`${String(cell)} can't be cast to ${sqlTypeName(to)}`) : fit(value);
  };
  if (to.kind === "bigint" || to.kind === "decimal" || from.kind === "decimal") return exactly;
  return (cell: number | bigint) =>
    Math.abs(Number(cell)) <= MAX_TIMESTAMP ? Math.trunc(Number(cell)) + 0 : exactly(cell);
}

/** Gives a cell, a Misfit for an overflow, or undefined for text of another form. */
function parserOf(type: SqlType): (text: string) => unknown {
  if (type.kind === "float")
    return (text) => (FLOAT_TEXT.test(text) ? Number(text) : FLOAT_WORDS.get(text.toLowerCase()));
  if (type.kind === "int" || type.kind === "bigint" || type.kind === "decimal") {
    const fit = fromDecimal(type);
    return (text) => {
      const value = type.kind === "decimal" || WHOLE_TEXT.test(text) ? parseDecimal(text) : null;
      return value === null ? undefined : fit(value);
    };
  }
  const spec = typeSpecOf({ ...type, nullable: false });
  return (text) => {
    const value = parseText(spec, text);
    return value instanceof Misfit ? undefined : cellOf(type, value);
  };
}
