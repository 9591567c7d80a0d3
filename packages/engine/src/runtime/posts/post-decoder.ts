import type { Field } from "../../columns/field.ts";
import { pickRows, recordAt } from "../../columns/rows.ts";
import { asBuffer, OPEN_BRACKET, skipSpace } from "../../formats/bytes/ascii.ts";
import type { Cells } from "../../formats/cells.ts";
import { recordToJson } from "../../formats/index.ts";
import { JsonArrayReader } from "../../formats/json/json-array-reader.ts";
import { JsonLinesReader } from "../../formats/json/json-lines-reader.ts";
import { JsonObjects } from "../../formats/json/json-objects.ts";
import { streamTarget, type DecodedChunk, type Target } from "../../formats/request.ts";
import { RowBuilder } from "../../formats/row-builder.ts";
import { Conventions } from "../../formats/values/convention.ts";
import type { SourceNode } from "../../plan/plan.ts";
import type { Post } from "./answers.ts";

export const POSTS_LABEL = "HTTP";
export const MAX_EVENTS_IN_POST = 100_000;
const READERS = { json: JsonArrayReader, jsonl: JsonLinesReader };

export class TooManyEvents extends Error {}

/** Decodes posts into shared columns. An event's line is its number among all that were posted to the stream. */
export class PostDecoder {
  private readonly target: Target;
  private readonly builder: NumberingBuilder;
  private readonly objects: JsonObjects;

  constructor({ name, fields, timeField }: SourceNode) {
    // One producer's way of writing numbers must not decide how another's are read.
    const options = { decimalMark: "." } as const;
    const conventions = new Conventions(options);
    const optional = fields.map((field) => (field.name === timeField ? missingAsNaN(field) : field));
    this.target = {
      ...streamTarget({ input: name, label: POSTS_LABEL, fields: optional, timeField, options }),
      isPiecemeal: true,
    };
    this.builder = new NumberingBuilder(this.target, conventions);
    this.objects = new JsonObjects(this.target, this.builder, true);
    conventions.close();
  }

  /** Adds a post's events, and counts them. After TooManyEvents, all that was added since `take` is gone. */
  add({ body, format }: Post, firstLine: number): { count: number; isSingle: boolean } {
    const { builder } = this;
    const bytes = asBuffer(body);
    const start = skipSpace(bytes, hasByteOrderMark(bytes) ? 3 : 0, bytes.length);
    builder.nextLine = builder.firstLine = firstLine;
    try {
      new READERS[format](this.objects, builder, this.target.maxRecordBytes).read(bytes, start, true);
    } catch (error) {
      builder.take();
      throw error;
    }
    const count = builder.nextLine - firstLine;
    return { count, isSingle: count === 1 && format === "json" && bytes[start] !== OPEN_BRACKET };
  }

  /** What has been added. An event with a value above `limit` in its time column is rejected, and NaN stands for none. */
  take(limit: number): DecodedChunk | null {
    const chunk = this.builder.take();
    return chunk && withoutFarFuture(chunk, this.target, limit);
  }
}

export function withoutFarFuture(
  chunk: DecodedChunk,
  { input, fields, timeIndex }: Target,
  limit: number,
): DecodedChunk {
  if (timeIndex < 0) return chunk;
  const times = chunk.rows.columns[timeIndex] as Float64Array;
  if (!times.some((time) => time > limit)) return chunk;
  const kept: number[] = [];
  times.forEach((time, row) => {
    if (!(time > limit)) return void kept.push(row);
    chunk.rejected.push({
      kind: "rejected",
      input: input,
      file: POSTS_LABEL,
      line: chunk.lines[row],
      field: fields[timeIndex].name,
      cause: "it is dated more than an hour ahead of the server's clock",
      isFarFuture: true,
      raw: recordToJson(fields, recordAt(fields, chunk.rows, row)),
    });
  });
  return { ...chunk, rows: pickRows(chunk.rows, kept), lines: kept.map((row) => chunk.lines[row]) };
}

/** Numbers the records in place of their lines, since several may share one. */
class NumberingBuilder extends RowBuilder {
  firstLine = 0;
  nextLine = 0;

  override add(bytes: Buffer, cells: Cells, slots: Int32Array, start: number, end: number): void {
    const line = this.checkedLine();
    super.add(bytes, cells, slots, start, end, line);
    this.nextLine = line + 1;
  }

  override reject(_line: number, field: string | null, cause: string, raw: string): void {
    // A producer has no flags to give.
    const advised = cause.replace(/: give --[^"]*$/, ": write it in ISO 8601, such as 2025-01-31T12:00:00Z");
    super.reject(this.checkedLine(), field, advised, raw);
    this.nextLine++;
  }

  private checkedLine(): number {
    if (this.nextLine - this.firstLine >= MAX_EVENTS_IN_POST) throw new TooManyEvents();
    return this.nextLine;
  }
}

function missingAsNaN(field: Field): Field {
  return { ...field, type: { ...field.type, defaultValue: NaN } };
}

function hasByteOrderMark(bytes: Buffer): boolean {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
}
