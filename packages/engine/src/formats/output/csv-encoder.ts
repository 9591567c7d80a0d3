import type { StampedRows } from "../../columns/batch.ts";
import type { Field, TypeSpec } from "../../columns/field.ts";
import type { Column } from "../../columns/rows.ts";
import { Piece } from "../bytes/piece.ts";
import { csvField } from "./csv-line.ts";
import { JsonWriter } from "./json-writer.ts";
import { formatText } from "./to-json.ts";

const COMMA = new Piece(",");
const LINE_BREAK = new Piece("\n");

/** The first line: `ts`, the columns, and for a relation `diff`. Those two give way to a column of their name. */
export function csvHeader(fields: readonly Pick<Field, "name">[], isRelation: boolean): string {
  const names = fields.map(({ name }) => name);
  const taken = new Set(names.map((name) => name.trim().toLowerCase()));
  const free = (name: string): string => (taken.has(name) ? free(`_${name}`) : name);
  return `${[free("ts"), ...names, ...(isRelation ? [free("diff")] : [])].map(csvField).join(",")}\n`;
}

interface Slice {
  readonly fields: readonly Field[];
  readonly rows: StampedRows;
  readonly from: number;
  readonly to: number;
}

/** Makes a function that turns one output's slices into CSV lines, every value exactly as it is. */
export function createCsvEncoder(): (slices: readonly Slice[]) => Uint8Array {
  const writer = new JsonWriter();
  return (slices) => {
    for (const { fields, rows, from, to } of slices) {
      for (let row = from; row < to; row++) {
        writer.number(rows.time[row]);
        for (let at = 0; at < fields.length; at++) {
          writer.raw(COMMA);
          writeValue(writer, fields[at].type, rows.columns[at], row);
        }
        if (rows.diff) {
          writer.raw(COMMA);
          writer.number(rows.diff[row]);
        }
        writer.raw(LINE_BREAK);
      }
    }
    return writer.take();
  };
}

function writeValue(writer: JsonWriter, type: TypeSpec, column: Column, row: number): void {
  if (Array.isArray(column)) {
    const value = column[row];
    const isNull = value === null && (type.nullable || type.kind !== "json");
    if (!isNull) writer.json(csvField(formatText(type, value)));
    return;
  }
  const packed = column[row];
  if (type.kind === "float" && !Number.isFinite(packed)) writer.json(String(packed));
  else if (Number.isNaN(packed)) return;
  else if (type.kind === "timestamp") writer.bareTimestamp(packed);
  else if (type.kind === "bool") writer.json(packed === 1 ? "true" : "false");
  else if (type.kind === "enum") writer.json(csvField(type.values[packed]));
  else writer.number(packed);
}
