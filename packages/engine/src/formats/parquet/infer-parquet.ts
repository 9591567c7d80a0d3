import type { DuckDBType } from "@duckdb/node-api";
import type { FormatOptions, InferredSchema, SchemaCorrections } from "@millrace/shared";
import { MAX_DECIMAL_PRECISION, t, type ColumnType } from "../../columns/column-type.ts";
import { typeName } from "../../columns/field.ts";
import { quoteName } from "../../duckdb/quote.ts";
import { correct } from "../infer/corrections.ts";
import { addRecords, noRecords } from "../infer/first-records.ts";
import { startersOf, streamColumnsOf, streamNameOf } from "../infer/starters.ts";
import { timeFieldOf } from "../infer/time-field.ts";
import { streamTarget } from "../request.ts";
import { Conventions } from "../values/convention.ts";
import { cellOf } from "./duck-values.ts";
import { openParquet, type Relation } from "./read-parquet.ts";
import { RelationReader } from "./relation-reader.ts";

const SAMPLE_ROWS = 100_000;
const SHOWN_ROWS = 20;
const WHOLE = /^U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)$/;

/** A Parquet file declares its types. Its values only tell which columns have nulls, and how large whole numbers are. */
export async function inferParquet(
  path: string,
  label: string,
  options: FormatOptions,
  corrections?: SchemaCorrections,
): Promise<InferredSchema> {
  const relation = await openParquet(path, label);
  const { relations, from, columns, rowCount } = relation;
  try {
    const guesses = await guessTypes(relation);
    const inferred = columns.map(({ name }, at) => ({ name, type: guesses[at].type.spec }));
    const { all, fields, names, timeField } = correct(inferred, timeFieldOf(columns, guesses), corrections);
    const stream = { name: streamNameOf(label), fields, names, timeField, options };
    const records = Math.min(rowCount, SAMPLE_ROWS);
    const target = streamTarget({ input: stream.name, label, fields, timeField, options });
    let rejected = 0;
    const read = noRecords();
    const reader = new RelationReader(relations, target, columns, new Conventions(options));
    for await (const { chunk } of reader.read(`${from} LIMIT ${records}`, records)) {
      rejected += chunk.rejected.length;
      addRecords(read, fields, chunk);
    }
    const shown = await relations.rows(`FROM ${from} LIMIT ${SHOWN_ROWS}`);
    return {
      format: "parquet",
      columns: all.map(({ name, type }, at) => ({ name, type: typeName(type), note: guesses[at].note })),
      timeColumn: timeField,
      rows: shown.map((row) => row.map((value) => (value === null ? null : cellOf(relations.duck, value).text))),
      streamColumns: streamColumnsOf(stream),
      read,
      records,
      rejected,
      isWholeFile: records === rowCount,
      measurements: [],
      notes: [],
      ambiguities: [],
      options,
      stream: stream.name,
      starters: startersOf(stream),
    };
  } finally {
    relations.close();
  }
}

async function guessTypes({
  relations,
  from,
  columns,
  rowCount,
}: Relation): Promise<{ type: ColumnType; note: string | null }[]> {
  const questions = columns.map(({ name, type }) => {
    const column = quoteName(name);
    return `count(${column}), ${WHOLE.test(type.toString()) ? `min(${column}), max(${column})` : "0, 0"}`;
  });
  const [answers] = await relations.rows(`SELECT ${questions.join(", ")} FROM ${from}`);
  return columns.map((column, at) => {
    const [count, ...extremes] = answers
      .slice(3 * at, 3 * at + 3)
      .map((value) => BigInt((value as bigint | null) ?? 0));
    const type = typeOf(column.type, extremes);
    const isStandIn = type === t.text && column.type.toString() !== "VARCHAR";
    return {
      type: Number(count) < rowCount ? type.nullable : type,
      note: isStandIn ? `${column.type} in the file` : null,
    };
  });
}

function typeOf(source: DuckDBType, extremes: readonly bigint[]): ColumnType {
  const name = source.toString();
  if (source.alias === "JSON" || /^(STRUCT|MAP)\(|\]$/.test(name)) return t.json;
  if (WHOLE.test(name)) {
    if (extremes.every((value) => Number.isSafeInteger(Number(value)))) return t.int;
    return extremes.every((value) => BigInt.asIntN(64, value) === value) ? t.bigint : t.text;
  }
  if ("scale" in source) return source.width <= MAX_DECIMAL_PRECISION ? t.decimal(source.width, source.scale) : t.text;
  if (/^(TIMESTAMP|DATE)/.test(name)) return t.timestamp;
  return name === "BOOLEAN" ? t.bool : name === "FLOAT" || name === "DOUBLE" ? t.float : t.text;
}
