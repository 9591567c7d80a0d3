import { t } from "../../columns/column-type.ts";
import { TextCache } from "../bytes/text.ts";
import { ABSENT, CSV_ESCAPED, CSV_TEXT, isString, JSON_BOOLEAN, JSON_NESTED, JSON_NULL } from "../cells.ts";
import { JSON_NUMBER, unescape, type Cells } from "../cells.ts";
import { Decoder } from "../decoder.ts";
import { isIntegerSuffix } from "../influx/point-text.ts";
import type { ReadOptions, Target } from "../request.ts";
import { RowBuilder } from "../row-builder.ts";
import { Conventions } from "../values/convention.ts";
import type { Sample } from "./sample.ts";

const SHOWN_ROWS = 20;

/** What the format itself says of a value. CSV says nothing, and only line protocol tells a float from an integer. */
export type Form = "untyped" | "string" | "number" | "float" | "boolean" | "nested";

export interface ObservedColumn {
  readonly name: string;
  /** Each text that it has, with the first line that has it. */
  readonly values: Map<string, number>;
  readonly forms: Set<Form>;
  hasNulls: boolean;
}

export interface Observation {
  readonly columns: readonly ObservedColumn[];
  readonly rows: (string | null)[][];
  readonly delimiter: number | null;
}

/** Gathers the texts of the named columns. `visit` sees those of each record. */
export async function observe(
  sample: Sample,
  names: readonly string[],
  options: ReadOptions,
  visit?: (texts: readonly (string | null)[]) => void,
): Promise<Observation> {
  const mustAppear = options.format === "csv" || options.format === "tsv";
  const fields = names.map((name) => ({ name, type: t.text.nullable.spec, mustAppear }));
  const target = sample.target(fields, options);
  const conventions = new Conventions(options);
  const observer = new Observer(target, conventions, visit);
  await sample.decodeWith(new Decoder(target, conventions, false, observer));
  return { columns: observer.columns, rows: observer.rows, delimiter: conventions.delimiter };
}

/** Stands in for the builder, and so sees exactly the records and cells that a run would. */
class Observer extends RowBuilder {
  readonly columns: ObservedColumn[];
  readonly rows: (string | null)[][] = [];
  private readonly texts = new TextCache();
  private readonly hasFloats: boolean;

  constructor(
    target: Target,
    conventions: Conventions,
    private readonly visit?: (texts: readonly (string | null)[]) => void,
  ) {
    super(target, conventions);
    this.columns = target.fields.map(({ name }) => ({ name, values: new Map(), forms: new Set(), hasNulls: false }));
    this.hasFloats = target.options.format === "influx";
  }

  override add(bytes: Buffer, cells: Cells, slots: Int32Array, _start: number, _end: number, line: number): void {
    const row = this.columns.map((column, field) => {
      const slot = slots[field];
      const kind = slot < 0 ? ABSENT : cells.kinds[slot];
      const end = cells.ends[slot];
      if (kind === ABSENT || kind === JSON_NULL || (cells.starts[slot] === end && !isString(kind))) {
        column.hasNulls = true;
        return null;
      }
      const text = unescape(kind, this.texts.decode(bytes, cells.starts[slot], end));
      const isFloat = this.hasFloats && kind === JSON_NUMBER && !isIntegerSuffix(bytes[end]);
      column.forms.add(isFloat ? "float" : formOf(kind));
      if (!column.values.has(text)) column.values.set(text, line);
      return text;
    });
    if (this.rows.length < SHOWN_ROWS) this.rows.push(row);
    this.visit?.(row);
  }
}

function formOf(kind: number): Form {
  if (kind === CSV_TEXT || kind === CSV_ESCAPED) return "untyped";
  return isString(kind) ? "string" : kind === JSON_NESTED ? "nested" : kind === JSON_BOOLEAN ? "boolean" : "number";
}
