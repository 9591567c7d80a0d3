import type { DuckDBConnection, DuckDBValue } from "@duckdb/node-api";
import type { Decimal } from "../columns/decimal.ts";
import type { Field, TypeSpec } from "../columns/field.ts";
import { columnReader, type SavedRows } from "../columns/saved-rows.ts";
import { CHUNK_ROWS, VectorFiller } from "./fill-vector.ts";
import { loadDuckDb, type DuckDb } from "./open.ts";
import { distinctNames } from "./types.ts";

type Converter = (value: unknown) => DuckDBValue;

/** Adds rows to a table that was made with `duckColumnsOf(fields)`. It doesn't yield between them. */
export async function appendRows(
  connection: DuckDBConnection,
  table: string,
  fields: readonly Field[],
  pages: Iterable<SavedRows>,
): Promise<void> {
  const duck = await loadDuckDb();
  const appender = await connection.createAppender(table);
  try {
    const types = fields.map((_, at) => appender.columnType(at));
    const converters = fields.map(({ type }) => converterOf(duck, type));
    const chunk = duck.DuckDBDataChunk.create(types);
    const filler = new VectorFiller(chunk);
    for (const { length, columns } of pages) {
      const readers = fields.map(({ type }, at) => columnReader(type, columns[at]));
      for (let from = 0; from < length; from += CHUNK_ROWS) {
        const count = Math.min(CHUNK_ROWS, length - from);
        chunk.reset();
        chunk.rowCount = count;
        readers.forEach((read, at) => {
          if (filler.fill(at, fields[at].type, columns[at], from, count)) return;
          const [convert, values] = [converters[at], new Array<DuckDBValue>(count)];
          for (let row = 0; row < count; row++) values[row] = convert(read(from + row));
          chunk.setColumnValues(at, values);
        });
        appender.appendDataChunk(chunk);
      }
    }
  } finally {
    appender.closeSync();
  }
}

function converterOf(duck: DuckDb, type: TypeSpec): Converter {
  const convert = presentConverterOf(duck, type);
  return (value) => (value === null || value === undefined ? null : convert(value));
}

function presentConverterOf(duck: DuckDb, type: TypeSpec): Converter {
  switch (type.kind) {
    case "int":
      return (value) => BigInt(value as number);
    case "timestamp":
      return (value) => new duck.DuckDBTimestampValue(BigInt(value as number) * 1000n);
    case "decimal":
      return (value) => new duck.DuckDBDecimalValue((value as Decimal).units, type.precision, type.scale);
    case "json":
      return (value) => JSON.stringify(value);
    case "list": {
      const convert = converterOf(duck, type.element);
      return (value) => new duck.DuckDBListValue((value as unknown[]).map(convert));
    }
    case "struct": {
      const { fields } = type;
      if (fields.length === 0) return () => "{}";
      const names = distinctNames(fields.map(({ name }) => name));
      const converters = fields.map((field) => converterOf(duck, field.type));
      return (value) => {
        const record = value as Record<string, unknown>;
        const entries = fields.map(({ name }, at) => [names[at], converters[at](record[name])] as const);
        return new duck.DuckDBStructValue(Object.fromEntries(entries));
      };
    }
    default:
      return (value) => value as DuckDBValue;
  }
}
