import { InputError } from "../errors.ts";
import { endOfLine, LF, skipSpace } from "./bytes/ascii.ts";
import { decodeText } from "./bytes/text.ts";
import type { RecordReader } from "./cells.ts";
import { readHeader, type Header } from "./csv/csv-header.ts";
import { CsvReader } from "./csv/csv-reader.ts";
import { PointReader } from "./influx/point-reader.ts";
import { JsonLinesReader } from "./json/json-lines-reader.ts";
import { JsonObjects } from "./json/json-objects.ts";
import { findLayout, MAX_TITLE_LINES } from "./layout.ts";
import { missingColumns } from "./names.ts";
import { DEFAULT_MAX_RECORD_BYTES, type DecodedChunk, type Target } from "./request.ts";
import { RowBuilder } from "./row-builder.ts";
import type { Conventions } from "./values/convention.ts";

/** What it takes to read on from the middle of a file. Stored. `header` has a character for each byte. */
export type LineFormat = { format: "jsonl" | "influx" } | { format: "csv"; header: string };

/** Gzip, and UTF-16 with its byte order mark. */
const UNSEEKABLE = /^(1f8b|fffe|feff)/;
const HEAD_BYTES = 64 * 1024;
export const UNFINISHED = "the file was rotated before this record was finished";

/**
 * Tells a file's format from its first bytes, and where its records start. Null if that takes more bytes. A CSV file
 * without a header goes on under the one before it, as when a writer doesn't know that its file was rotated.
 */
export function findLineFormat(
  bytes: Buffer,
  target: Target,
  before: LineFormat | null,
): { format: LineFormat; start: number } | null {
  if (UNSEEKABLE.test(bytes.toString("hex", 0, 2)))
    throw new InputError(`${target.label} is compressed or UTF-16, and a followed file must be plain text`);
  const mark = bytes.toString("hex", 0, 3) === "efbbbf" ? 3 : 0;
  const lines = bytes.subarray(mark, Math.max(mark, bytes.lastIndexOf(LF) + 1));
  if (before?.format === "csv" && goesOnUnder(headerOf(before.header, target), lines, target))
    return { format: before, start: mark };
  const layout = findLayout(lines, false, target);
  if (layout === null) {
    if (bytes.length <= Math.max(target.maxRecordBytes, DEFAULT_MAX_RECORD_BYTES)) return null;
    throw new InputError(`${target.label} has no header within the limit on a record's size (--max-record)`);
  }
  if (layout.format === "json")
    throw new InputError(`${target.label} is a JSON document, and a followed file must have a record on each line`);
  if (layout.format !== "csv") return { format: { format: layout.format }, start: mark };
  const { end, lineBreaks } = layout.header;
  const header = lines
    .toString("latin1", 0, end)
    .split(/\r\n?|\n/)
    .slice(-1 - lineBreaks)
    .join("\n");
  return { format: { format: "csv", header }, start: mark + lines.indexOf(LF, end) + 1 };
}

function goesOnUnder(header: Header, bytes: Buffer, target: Target): boolean {
  const lines = bytes.subarray(0, HEAD_BYTES);
  let fits = false;
  for (let at = 0, count = 0; at < lines.length && count < MAX_TITLE_LINES; at = endOfLine(lines, at) + 1, count++) {
    const line = readHeader(lines, at, true, target);
    if (line === null || typeof line === "number") continue;
    if (line.matches >= Math.min(2, header.matches)) return false;
    fits ||= line.names.length === header.names.length && line.end > at;
  }
  return fits;
}

function headerOf(text: string, target: Target): Header {
  return readHeader(Buffer.from(text, "latin1"), 0, true, target) as Header;
}

/** Decodes a file from the start of some line on, and says how far its complete records reach. */
export class GrowingFile {
  private readonly builder: RowBuilder;
  private readonly reader: RecordReader;

  /** `linesBefore` lie before the place where it starts. */
  constructor(
    private readonly format: LineFormat,
    target: Target,
    conventions: Conventions,
    private readonly linesBefore: number,
  ) {
    const builder = (this.builder = new RowBuilder(target, conventions));
    // Only the start of a file can show that it lacks a column. Further on, those are bad records.
    const isStart = linesBefore === 0;
    if (format.format === "csv") {
      const header = headerOf(format.header, target);
      if (header.missing.length > 0) throw missingColumns(target, header.missing, header.names);
      conventions.delimiter = header.delimiter;
      this.reader = new CsvReader(header, 1, builder, target.maxRecordBytes);
    } else if (format.format === "influx") this.reader = new PointReader(target, builder, true, isStart);
    else this.reader = new JsonLinesReader(new JsonObjects(target, builder, isStart), builder, target.maxRecordBytes);
  }

  /** Returns how many bytes it has used. The next call's bytes begin there. */
  read(bytes: Buffer): number {
    return this.reader.read(bytes, 0, false);
  }

  /** For what is left when the file has ended, on this line. Only JSON shows whether it was cut short. */
  finish(rest: Buffer, line: number): void {
    if (skipSpace(rest, 0, rest.length) === rest.length) return;
    if (this.format.format === "jsonl") this.read(Buffer.concat([rest, Buffer.of(LF)]));
    else this.builder.reject(line - this.linesBefore, null, UNFINISHED, decodeText(rest, 0, rest.length));
  }

  take(): DecodedChunk | null {
    const chunk = this.builder.take();
    if (chunk === null) return null;
    const lines = Float64Array.from(chunk.lines).map((line) => line + this.linesBefore);
    const rejected = chunk.rejected.map((record) => ({ ...record, line: record.line + this.linesBefore }));
    return { ...chunk, lines, rejected };
  }
}
