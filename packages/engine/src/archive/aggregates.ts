/**
 * An expired row is first written as an aggregate of itself, and aggregates of one interval and key are then merged.
 * So rows that come late join the aggregates that are there, and an interval may span partitions.
 */
import type { Downsampling } from "@millrace/shared";
import type { Field, TypeSpec } from "../columns/field.ts";
import { quoteName } from "../duckdb/quote.ts";
import { duckTypeOf } from "../duckdb/types.ts";
import { ROW_FIELD } from "./pages.ts";
import { intervalStart, typedColumns, unionOf, type TypedColumn } from "./select.ts";

export interface AggregateLayout {
  readonly fields: readonly Field[];
  readonly timeColumn: string;
  readonly downsample: Downsampling;
}

interface Aggregate extends TypedColumn {
  readonly ofRow: string;
  /** Null for the interval and the keys. */
  readonly merged: string | null;
}

const SERIAL_ORDER = `epoch_ms(_last_ts)::HUGEINT * ${2n ** 53n} + _last_row`;

export function aggregateColumns(layout: AggregateLayout): TypedColumn[] {
  return aggregatesOf(layout);
}

export function aggregateNames(layout: AggregateLayout): string[] {
  return aggregatesOf(layout).map(({ name }) => name);
}

/** Merges the raw rows of `rowPaths` that meet the condition into the aggregates of `aggregatePaths`. */
export function selectMerged(
  layout: AggregateLayout,
  rowPaths: readonly string[],
  condition: string,
  aggregatePaths: readonly string[],
): string {
  const aggregates = aggregatesOf(layout);
  const list = (valueOf: (aggregate: Aggregate) => string): string =>
    aggregates.map((each) => `(${valueOf(each)})::${each.duckType} AS ${quoteName(each.name)}`).join(", ");
  const rows = `SELECT * FROM ${unionOf(typedColumns([...layout.fields, ROW_FIELD]), rowPaths)} WHERE ${condition}`;
  const all = unionOf(aggregates, aggregatePaths, `SELECT ${list(({ ofRow }) => ofRow)} FROM (${rows})`);
  const groups = aggregates.flatMap(({ merged }, at) => (merged === null ? [at + 1] : [])).join(", ");
  const merged = list((each) => each.merged ?? quoteName(each.name));
  return `SELECT ${merged} FROM ${all} GROUP BY ${groups} ORDER BY ${groups}`;
}

function aggregatesOf({ fields, timeColumn, downsample: { everyMs, by } }: AggregateLayout): Aggregate[] {
  const keys = typedColumns(by.flatMap((key) => fields.filter(({ name }) => name === key)));
  const values = fields.filter(({ name }) => name !== timeColumn && !by.includes(name));
  const interval = `epoch_ms(${intervalStart(timeColumn, everyMs)})`;
  return [
    { name: timeColumn, duckType: "TIMESTAMP", ofRow: interval, merged: null },
    ...keys.map((key) => ({ ...key, ofRow: quoteName(key.name), merged: null })),
    { name: "_count", duckType: "BIGINT", ofRow: "1", merged: "sum(_count)" },
    ...values.flatMap(aggregatesOfColumn),
    { name: "_last_ts", duckType: "TIMESTAMP", ofRow: quoteName(timeColumn), merged: "max(_last_ts)" },
    { name: "_last_row", duckType: "BIGINT", ofRow: ROW_FIELD.name, merged: `arg_max(_last_row, ${SERIAL_ORDER})` },
  ];
}

function aggregatesOfColumn({ name, type }: Field): Aggregate[] {
  const [value, duckType, sumType] = [quoteName(name), duckTypeOf(type), sumTypeOf(type)];
  const of = (suffix: string): string => quoteName(`${name}_${suffix}`);
  const last = { name: `${name}_last`, duckType, ofRow: value, merged: `arg_max_null(${of("last")}, ${SERIAL_ORDER})` };
  if (sumType === null) return [last];
  const [count, sum] = [`sum(${of("count")})`, `sum(${of("sum")})`];
  return [
    { name: `${name}_count`, duckType: "BIGINT", ofRow: `${value} IS NOT NULL`, merged: `coalesce(${count}, 0)` },
    { name: `${name}_sum`, duckType: sumType, ofRow: value, merged: sum },
    { name: `${name}_min`, duckType, ofRow: value, merged: `min(${of("min")})` },
    { name: `${name}_max`, duckType, ofRow: value, merged: `max(${of("max")})` },
    { name: `${name}_mean`, duckType: "DOUBLE", ofRow: value, merged: `${sum}::DOUBLE / nullif(${count}, 0)` },
    last,
  ];
}

/** Parquet has no 128-bit integer, but it has a decimal as wide. */
function sumTypeOf(type: TypeSpec): string | null {
  if (type.kind === "int" || type.kind === "bigint") return "DECIMAL(38,0)";
  if (type.kind === "decimal") return `DECIMAL(38,${type.scale})`;
  return type.kind === "float" ? "DOUBLE" : null;
}
