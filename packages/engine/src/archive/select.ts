import type { Field } from "../columns/field.ts";
import { quoteName, quotePath } from "../duckdb/quote.ts";
import { duckTypeOf } from "../duckdb/types.ts";

export interface TypedColumn {
  readonly name: string;
  readonly duckType: string;
}

export function typedColumns(fields: readonly Field[]): TypedColumn[] {
  return fields.map(({ name, type }) => ({ name, duckType: duckTypeOf(type) }));
}

/** A subquery for the rows of these files and SELECTs. It has the given columns, null where a source lacks one. */
export function unionOf(columns: readonly TypedColumn[], paths: readonly string[], ...selects: string[]): string {
  const nulls = columns.map(({ name, duckType }) => `NULL::${duckType} AS ${quoteName(name)}`);
  const files = `read_parquet([${paths.map(quotePath).join(", ")}], union_by_name = true, hive_partitioning = false)`;
  const sources = [...(paths.length > 0 ? [`SELECT * FROM ${files}`] : []), ...selects];
  return `(${[`SELECT ${nulls.join(", ")} WHERE false`, ...sources].join(" UNION ALL BY NAME ")})`;
}

export function namesOf(columns: readonly { name: string }[]): string {
  return columns.map(({ name }) => quoteName(name)).join(", ");
}

/** The start, in milliseconds, of the interval that a time column's value lies in. Times may be negative. */
export function intervalStart(column: string, lengthMs: number): string {
  const ms = `epoch_ms(${quoteName(column)})`;
  return `(${ms} - (${ms} % ${lengthMs} + ${lengthMs}) % ${lengthMs})`;
}

/** A condition that DuckDB can hold against the statistics of row groups. `toTs` itself is outside. */
export function isWithin(column: string, fromTs: number, toTs: number): string {
  const bound = (sign: string, ts: number): string =>
    Math.abs(ts) > Number.MAX_SAFE_INTEGER
      ? String(ts < 0 === (sign === ">="))
      : `${quoteName(column)} ${sign} make_timestamp(${BigInt(Math.ceil(ts)) * 1000n}::BIGINT)`;
  return `${bound(">=", fromTs)} AND ${bound("<", toTs)}`;
}
