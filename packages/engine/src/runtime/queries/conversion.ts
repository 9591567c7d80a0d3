import type { ScanNode } from "@millrace/shared/cql";
import { conform, Misfit } from "../../columns/conform.ts";
import type { Field, TypeSpec } from "../../columns/field.ts";
import { isPacked, newColumn, pack, valueAt, type Column, type Rows } from "../../columns/rows.ts";
import type { PlanNode, TablePlan } from "../../plan/plan.ts";
import { fieldsOfColumns } from "../../query/fields.ts";
import { isPackedType, placeholder } from "../../query/synopses/values.ts";
import type { QueryInput } from "./planning/catalog.ts";

/** Makes a column of one type from one of another. `misfit` hears of each value that the new type can't hold. */
export type Conversion = (column: Column, length: number, misfit?: (row: number, cause: string) => void) => Column;

/** A number is multiplied by `factor` and rounded, if that isn't 1. */
export function conversionOf(from: TypeSpec, to: TypeSpec, factor = 1): Conversion {
  const isSameForm = factor === 1 && from.kind === to.kind && to.kind !== "decimal" && isPacked(from) === isPacked(to);
  const isSameDecimal =
    from.kind === "decimal" && to.kind === "decimal" && from.scale === to.scale && from.precision <= to.precision;
  const mayKeep = isSameForm || isSameDecimal;
  const admitsNulls = to.nullable || !from.nullable || to.kind === "json";
  return (column, length, misfit) => {
    if (mayKeep && (admitsNulls || !holdsNull(column, length))) return column;
    const converted = newColumn(to, length);
    for (let row = 0; row < length; row++) {
      const value = conform(to, recast(valueAt(from, column, row), to, factor));
      if (value instanceof Misfit) misfit?.(row, value.cause);
      const kept = value instanceof Misfit ? null : value;
      converted[row] = converted instanceof Float64Array ? pack(to, kept) : kept;
    }
    return converted;
  };
}

/** From the columns of a stream or table to those that SQL sees. A TIMESTAMP that was read in a larger unit is scaled. */
export function scanConversions(
  origin: PlanNode | TablePlan,
  from: readonly Field[],
  to: readonly Field[],
): Conversion[] {
  const source = "kind" in origin && origin.kind === "source" ? origin : null;
  return to.map(({ type }, at) => {
    const isTime = type.kind === "timestamp" && from[at].name === source?.timeField;
    return conversionOf(from[at].type, type, isTime ? source?.declared?.time?.unitMs : 1);
  });
}

/** Gives a scan's columns from its source's rows. One that an edit has removed is read by no query, and is made up. */
export function scanColumns(scan: ScanNode, { origin, fields, places }: QueryInput): (rows: Rows) => Column[] {
  const wanted = fieldsOfColumns(scan.columns);
  const readers = scan.columns.map(({ type }, at): ((rows: Rows) => Column) => {
    const column = scan.sourceColumns ? scan.sourceColumns[at] : at;
    if (column === null)
      return ({ length }) =>
        isPackedType(type) ? new Float64Array(length) : new Array(length).fill(placeholder(type));
    const [convert] = scanConversions(origin, [fields[places[column]]], [wanted[at]]);
    return ({ length, columns }) => convert(columns[places[column]], length);
  });
  return (rows) => readers.map((read) => read(rows));
}

function holdsNull(column: Column, length: number): boolean {
  for (let row = 0; row < length; row++) if (column[row] === null || Number.isNaN(column[row])) return true;
  return false;
}

function recast(value: unknown, { kind }: TypeSpec, factor: number): unknown {
  if (typeof value === "bigint") return kind === "int" ? Number(value) : value;
  if (typeof value !== "number") return value;
  if (kind === "bigint") return BigInt(value);
  return factor === 1 ? value : Math.round(value * factor);
}
