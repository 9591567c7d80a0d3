import type { DuckDBDataChunk } from "@duckdb/node-api";
import type { RejectedRecord } from "@millrace/shared";
import { Misfit } from "../../columns/conform.ts";
import type { Field } from "../../columns/field.ts";
import { concatRows, newColumn, pack, pickRows, type Column, type Rows } from "../../columns/rows.ts";
import { quoteName } from "../../duckdb/quote.ts";
import type { SizedChunk } from "../files/sort-by-time.ts";
import { FieldNames, isRequired, missingColumns } from "../names.ts";
import type { Target } from "../request.ts";
import { Ambiguous, type Conventions } from "../values/convention.ts";
import { objectCell } from "./duck-values.ts";
import type { RelationColumn, Relations } from "./relation.ts";
import { converterOf, type Converter } from "./value-converter.ts";

const CHUNK_ROWS = 16_384;
const CHUNK_BYTES = 4 * 2 ** 20;
/** What a boxed value takes besides its text, and a guess for one that is no text. */
const BOX_BYTES = 16;
const OTHER_BYTES = 64;

/** For each of the target's fields, the column that feeds it. Throws if one that is needed has none. */
export function matchColumns(target: Target, columns: readonly RelationColumn[]): (RelationColumn | undefined)[] {
  const { fields } = target;
  const names = new FieldNames(fields.map(({ name }) => name));
  const sources = fields.map(
    (field, at) =>
      columns.find(({ name }) => name === field.name) ?? columns.find(({ name }) => names.indexOf(name) === at),
  );
  const missing = sources.some(Boolean) ? fields.filter((field, at) => !sources[at] && isRequired(field)) : fields;
  if (missing.length > 0)
    throw missingColumns(
      target,
      missing,
      columns.map(({ name }) => name),
    );
  return sources;
}

/** One pass over the rows of a DuckDB relation. A row's line is its number, from 1. */
export class RelationReader {
  /** The rows that were rejected as ambiguous, and the first of them. */
  ambiguous = 0;
  firstAmbiguous: RejectedRecord | null = null;
  private readonly selected: RelationColumn[];
  private readonly converters: (Converter | undefined)[];
  private sizeBytes = 0;

  constructor(
    private readonly relations: Relations,
    private readonly target: Pick<Target, "input" | "label" | "fields" | "timeUnit">,
    private readonly sources: readonly (RelationColumn | undefined)[],
    conventions: Conventions,
  ) {
    this.selected = [...new Set(sources.filter((source) => source !== undefined))];
    const { fields, timeUnit } = target;
    this.converters = sources.map((source, at) => {
      const unitMs = fields[at].name === timeUnit?.field ? timeUnit.ms : 1;
      return source && converterOf(relations.duck, source.type, fields[at], conventions, unitMs);
    });
  }

  /** `from` is what follows FROM, and has `rowCount` rows. */
  async *read(from: string, rowCount: number): AsyncGenerator<SizedChunk> {
    const sql = `SELECT ${this.selected.map(({ name }) => quoteName(name)).join(", ") || "1"} FROM ${from}`;
    let parts: Rows[] = [];
    let rejected: RejectedRecord[] = [];
    let [read, delivered] = [0, 0];
    for await (const chunk of this.relations.chunks(sql, rowCount)) {
      parts.push(this.decode(chunk, read + 1, rejected));
      read += chunk.rowCount;
      if (read - delivered < CHUNK_ROWS && this.sizeBytes < CHUNK_BYTES && read < rowCount) continue;
      const { length, columns } = concatRows(parts);
      const [rows, lines] = [{ length, columns: columns.slice(0, -1) }, columns.at(-1) as Float64Array];
      yield { chunk: { rows, lines, rejected, progress: read / rowCount }, sizeBytes: this.sizeBytes };
      [parts, rejected, delivered, this.sizeBytes] = [[], [], read, 0];
    }
  }

  /** The rows have their lines as a last column. */
  private decode(chunk: DuckDBDataChunk, firstLine: number, rejected: RejectedRecord[]): Rows {
    const length = chunk.rowCount;
    const misfits = new Map<number, [Field, Misfit]>();
    const columns = this.target.fields.map((_, at) => this.decodeColumn(chunk, at, misfits));
    const lines = new Float64Array(length);
    for (let row = 0; row < length; row++) lines[row] = firstLine + row;
    const rows = { length, columns: [...columns, lines] };
    this.sizeBytes += 8 * length * rows.columns.length;
    if (misfits.size === 0) return rows;
    const kept: number[] = [];
    for (let row = 0; row < length; row++) {
      const bad = misfits.get(row);
      if (bad) rejected.push(this.rejection(chunk, row, lines[row], ...bad));
      else kept.push(row);
    }
    return pickRows(rows, kept);
  }

  private decodeColumn(chunk: DuckDBDataChunk, at: number, misfits: Map<number, [Field, Misfit]>): Column {
    const [field, source, convert, length] = [
      this.target.fields[at],
      this.sources[at],
      this.converters[at],
      chunk.rowCount,
    ];
    const { type } = field;
    const column = newColumn(type, length);
    if (!source || !convert)
      return column instanceof Float64Array
        ? column.fill(pack(type, type.defaultValue))
        : column.fill(type.defaultValue);
    const vector = chunk.getColumnVector(this.selected.indexOf(source));
    for (let row = 0; row < length; row++) {
      const value = convert(vector.getItem(row));
      if (value instanceof Misfit) {
        if (!misfits.has(row)) misfits.set(row, [field, value]);
      } else if (column instanceof Float64Array) column[row] = pack(type, value);
      else {
        column[row] = value;
        this.sizeBytes += BOX_BYTES + (typeof value === "string" ? value.length : OTHER_BYTES);
      }
    }
    return column;
  }

  private rejection(chunk: DuckDBDataChunk, row: number, line: number, field: Field, misfit: Misfit): RejectedRecord {
    const { input, label: file } = this.target;
    const members = this.selected.map(
      ({ name, type }, at) => [name, chunk.getColumnVector(at).getItem(row), type] as const,
    );
    const raw = objectCell(this.relations.duck, members).text;
    const record = { kind: "rejected", input, file, line, field: field.name, cause: misfit.cause, raw } as const;
    if (misfit instanceof Ambiguous && this.ambiguous++ === 0) this.firstAmbiguous = record;
    return record;
  }
}
