import { InputError } from "../errors.ts";
import { asBuffer, endOfLine, isSpace, OPEN_BRACE, OPEN_BRACKET, skipSpace } from "./bytes/ascii.ts";
import { decodeText } from "./bytes/text.ts";
import { readHeader, type Header } from "./csv/csv-header.ts";
import { CsvReader } from "./csv/csv-reader.ts";
import { isPoint } from "./influx/is-point.ts";
import { PointReader } from "./influx/point-reader.ts";
import { JsonArrayReader } from "./json/json-array-reader.ts";
import { JsonLinesReader } from "./json/json-lines-reader.ts";
import { JsonObjects } from "./json/json-objects.ts";
import { streamTarget, type DecodedChunk, type ReadRequest, type Target } from "./request.ts";
import { RowBuilder } from "./row-builder.ts";
import { Conventions } from "./values/convention.ts";

/** Gives each record its message's number in place of a line. */
class MessageRows extends RowBuilder {
  message = 0;
  /** Goes up with every record. */
  calls = 0;

  override add(...[bytes, cells, slots, start, end, , wanted]: Parameters<RowBuilder["add"]>): void {
    this.calls++;
    super.add(bytes, cells, slots, start, end, this.message, wanted);
  }

  override reject(_line: number, field: string | null, cause: string, raw: string): void {
    this.calls++;
    super.reject(this.message, field, cause, raw);
  }
}

/** Decodes a broker's messages. Each stands alone: a bad one is rejected, and neither spoils the next nor throws. */
export class MessageDecoder {
  private readonly target: Target;
  private readonly conventions: Conventions;
  private readonly builder: MessageRows;
  private readonly objects: JsonObjects;
  private points: PointReader | null = null;
  private declaredHeader: Header | null = null;

  constructor(request: ReadRequest) {
    this.target = streamTarget(request);
    this.conventions = new Conventions(this.target.options);
    this.builder = new MessageRows(this.target, this.conventions);
    this.objects = new JsonObjects(this.target, this.builder, false);
  }

  /** `number` stands for the line of each of its records. */
  add(payload: Uint8Array, number: number): void {
    const { builder } = this;
    const { calls } = builder;
    const bytes = withoutMark(asBuffer(payload));
    builder.message = number;
    try {
      this.read(bytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // At the end of their input, readers sum up the missing columns for which they have rejected its records.
      if (builder.calls === calls) builder.reject(number, null, error.message, decodeText(bytes, 0, bytes.length));
    }
  }

  /** The records since the last call, or null if there are none. */
  take(): DecodedChunk | null {
    return this.builder.take();
  }

  private read(bytes: Buffer): void {
    const { target, builder, objects } = this;
    const { format } = target.options;
    const start = skipSpace(bytes, 0, bytes.length);
    let end = bytes.length;
    while (end > start && isSpace(bytes[end - 1])) end--;
    if (start === end) return builder.reject(0, null, "the message is empty", bytes.toString());
    if (format === "csv" || format === "tsv") return this.readCsv(bytes);

    const opensJson = bytes[start] === OPEN_BRACE || bytes[start] === OPEN_BRACKET;
    if (format === "influx" || (format === undefined && !opensJson && this.hasPoint(bytes, start))) {
      this.points ??= new PointReader(target, builder, true, false);
      this.points.read(bytes, start, true);
    } else if (end - start <= target.maxRecordBytes && objects.scan(bytes, start, end) === end) {
      objects.accept(bytes, start, end, 0);
    } else if (bytes[start] === OPEN_BRACKET) {
      new JsonArrayReader(objects, builder, target.maxRecordBytes).read(bytes, start, true);
    } else if (/^\{.*\}\s*$/.test(bytes.toString("latin1", start, endOfLine(bytes, start)))) {
      new JsonLinesReader(objects, builder, target.maxRecordBytes).read(bytes, start, true);
    } else if (end - start > target.maxRecordBytes) builder.rejectOversized(bytes, start, 0);
    else objects.take(bytes, start, end, 0);
  }

  private hasPoint(bytes: Buffer, start: number): boolean {
    return isPoint(bytes.subarray(start, endOfLine(bytes, start)), this.target);
  }

  /** A message without a header has the stream's columns in their declared order. */
  private readCsv(bytes: Buffer): void {
    const { target } = this;
    const hasMoreLines = skipSpace(bytes, endOfLine(bytes, 0), bytes.length) < bytes.length;
    const own = hasMoreLines ? headerOf(bytes, target) : null;
    const isOwn = own !== null && own.missing.length === 0 && own.matches >= Math.min(2, target.fields.length);
    const names = (): string =>
      target.fields
        .map(({ name }) => `"${name.replaceAll('"', '""')}"`)
        .join(target.options.format === "tsv" ? "\t" : ",");
    const header = isOwn ? own : (this.declaredHeader ??= headerOf(Buffer.from(names()), target) as Header);
    this.conventions.delimiter = header.delimiter;
    new CsvReader(header, 0, this.builder, target.maxRecordBytes).read(bytes, isOwn ? header.end : 0, true);
  }
}

function headerOf(bytes: Buffer, target: Target): Header | null {
  const header = readHeader(bytes, 0, true, target);
  return typeof header === "number" ? null : header;
}

function withoutMark(bytes: Buffer): Buffer {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}
