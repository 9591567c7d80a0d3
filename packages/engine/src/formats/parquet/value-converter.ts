import type { DuckDBType, DuckDBValue } from "@duckdb/node-api";
import { conform, MAX_TIMESTAMP } from "../../columns/conform.ts";
import type { Field } from "../../columns/field.ts";
import type { DuckDb } from "../../duckdb/open.ts";
import { CSV_TEXT, JSON_STRING } from "../cells.ts";
import type { Conventions } from "../values/convention.ts";
import { ValueReader } from "../values/value-reader.ts";
import { cellOf, millisecondsOf, nanosecondsOf } from "./duck-values.ts";

/** Gives a conformed value, or a Misfit. */
export type Converter = (value: DuckDBValue) => unknown;

/**
 * A value that has the column's type already goes straight in. Any other is read as its text would be in JSON.
 * A timestamp that goes into a number is counted in `unitMs`.
 */
export function converterOf(
  duck: DuckDb,
  source: DuckDBType,
  field: Field,
  conventions: Conventions,
  unitMs: number,
): Converter {
  const { name, type, mayBeTicks } = field;
  const reader = new ValueReader(type, name, conventions, mayBeTicks);
  const isJsonText = source.alias === "JSON" && type.kind !== "text";
  const slowly: Converter = (value) => {
    const { kind, text } = cellOf(duck, value, source);
    const bytes = Buffer.from(text);
    return reader.fromCell(bytes, isJsonText && kind === JSON_STRING ? CSV_TEXT : kind, 0, bytes.length);
  };
  const asMilliseconds: Converter = (value) => {
    const nanoseconds = typeof value === "object" ? nanosecondsOf(duck, value) : null;
    const ms = nanoseconds === null ? NaN : millisecondsOf(nanoseconds);
    return Math.abs(ms) <= MAX_TIMESTAMP ? ms : slowly(value);
  };
  const unitNs = BigInt(Math.round(unitMs * 1e6));
  const inUnits: Converter = (value) => {
    const nanoseconds = typeof value === "object" ? nanosecondsOf(duck, value) : null;
    if (nanoseconds === null) return slowly(value);
    const rest = ((nanoseconds % unitNs) + unitNs) % unitNs;
    const whole = Number((nanoseconds - rest) / unitNs);
    return conform(type, type.kind === "float" ? whole + Number(rest) / Number(unitNs) : whole);
  };
  const asNumber = unitMs === 1 ? asMilliseconds : inUnits;
  switch (type.kind) {
    case "text":
      return (value) => (typeof value === "string" ? value : slowly(value));
    case "bool":
      return (value) => (typeof value === "boolean" ? value : slowly(value));
    case "timestamp":
      return asMilliseconds;
    case "float":
      return (value) => (typeof value === "number" ? value : asNumber(value));
    case "int":
      return (value) => {
        const whole = typeof value === "bigint" ? Number(value) : value;
        return Number.isSafeInteger(whole) ? whole : asNumber(value);
      };
    case "bigint":
      return (value) => {
        const whole = typeof value === "bigint" ? value : nanosecondsOf(duck, value);
        return whole === null ? slowly(value) : conform(type, whole);
      };
    default:
      return slowly;
  }
}
