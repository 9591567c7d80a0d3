import type { StampedRows } from "../../columns/batch.ts";
import type { Field, TypeSpec } from "../../columns/field.ts";
import type { Column } from "../../columns/rows.ts";
import { Piece } from "../bytes/piece.ts";
import { JsonWriter } from "./json-writer.ts";
import { valueToJson } from "./to-json.ts";

/** The rows `from` up to `to` of one output. */
export interface OutputSlice {
  readonly output: string;
  readonly fields: readonly Field[];
  readonly rows: StampedRows;
  readonly from: number;
  readonly to: number;
}

/** The parts of an output's lines that never change. */
interface LinePlan {
  readonly fields: readonly Field[];
  /** Up to the timestamp. */
  readonly opening: Piece;
  readonly columns: readonly ColumnPlan[];
  /** After the last value: for a stream, and for a relation up to its diff. */
  readonly closing: Piece;
  readonly beforeDiff: Piece;
}

interface ColumnPlan {
  /** From the end of the value before it up to its own. */
  readonly lead: Piece;
  readonly type: TypeSpec;
  readonly kind: TypeSpec["kind"];
  /** For a bool or an enum, the lead and the text of each packed value. */
  readonly words: readonly Piece[];
}

const NULL = new Piece("null");
const AFTER_DIFF = new Piece("}\n");

/** Makes a function that turns slices into output lines. The bytes that it returns are the caller's to keep. */
export function createOutputEncoder(): (slices: readonly OutputSlice[]) => Uint8Array {
  const writer = new JsonWriter();
  const plans = new Map<string, LinePlan>();
  return (slices) => {
    for (const slice of slices) {
      let plan = plans.get(slice.output);
      if (plan?.fields !== slice.fields) plans.set(slice.output, (plan = planLine(slice)));
      writeLines(writer, plan, slice);
    }
    return writer.take();
  };
}

function planLine({ output, fields }: OutputSlice): LinePlan {
  const rowStart = ',"row":{';
  const rowEnd = fields.length === 0 ? `${rowStart}}` : "}";
  const columns = fields.map(({ name, type }, at) => {
    const values = type.kind === "enum" ? type.values : type.kind === "bool" ? [false, true] : [];
    const lead = `${at === 0 ? rowStart : ","}${JSON.stringify(name)}:`;
    const words = values.map((value) => new Piece(lead + JSON.stringify(value)));
    return { lead: new Piece(lead), type, kind: type.kind, words };
  });
  return {
    fields,
    opening: new Piece(`{"stream":${JSON.stringify(output)},"ts":`),
    columns,
    closing: new Piece(`${rowEnd}}\n`),
    beforeDiff: new Piece(`${rowEnd},"diff":`),
  };
}

function writeLines(writer: JsonWriter, plan: LinePlan, { rows, from, to }: OutputSlice): void {
  const { time, diff, columns } = rows;
  for (let row = from; row < to; row++) {
    writer.raw(plan.opening);
    writer.number(time[row]);
    for (let at = 0; at < plan.columns.length; at++) writeValue(writer, plan.columns[at], columns[at], row);
    if (diff === undefined) {
      writer.raw(plan.closing);
    } else {
      writer.raw(plan.beforeDiff);
      writer.number(diff[row]);
      writer.raw(AFTER_DIFF);
    }
  }
}

function writeValue(writer: JsonWriter, { lead, type, kind, words }: ColumnPlan, column: Column, row: number): void {
  if (words.length > 0 && !Number.isNaN(column[row])) return writer.raw(words[column[row] as number]);
  writer.raw(lead);
  if (Array.isArray(column)) {
    const value = column[row];
    if (typeof value === "string") writer.string(value);
    else writer.json(valueToJson(type, value));
    return;
  }
  const packed = column[row];
  if (kind === "float") writer.number(packed);
  else if (Number.isNaN(packed)) writer.raw(NULL);
  else if (kind === "int") writer.number(packed);
  else writer.timestamp(packed);
}
