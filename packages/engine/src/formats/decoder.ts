import { InputError } from "../errors.ts";
import { asBuffer } from "./bytes/ascii.ts";
import { plainBytes } from "./bytes/plain-bytes.ts";
import type { RecordReader } from "./cells.ts";
import type { Header } from "./csv/csv-header.ts";
import { CsvReader } from "./csv/csv-reader.ts";
import { PointReader } from "./influx/point-reader.ts";
import { JsonArrayReader } from "./json/json-array-reader.ts";
import { JsonLinesReader } from "./json/json-lines-reader.ts";
import { JsonObjects } from "./json/json-objects.ts";
import { findLayout, type Layout } from "./layout.ts";
import { DEFAULT_MAX_RECORD_BYTES, type DecodedChunk, type Target } from "./request.ts";
import { RowBuilder } from "./row-builder.ts";
import type { Conventions } from "./values/convention.ts";

/** Larger pieces of input are cut to this size, which bounds the size of a chunk of rows. */
const PIECE_BYTES = 1024 * 1024;

/**
 * One pass over an input. Where its bytes are cut has no effect on the rows and rejections.
 *
 *     bytes → plainBytes → findLayout → RecordReader → Cells → RowBuilder → chunks
 *             gzip, UTF-16  format,     cuts records   spans   a ColumnReader
 *                           header                             for each field
 */
export class Decoder {
  private reader: RecordReader | null = null;
  /** Starts with the `heldBytes` that belong to no complete record yet. */
  private buffer = Buffer.alloc(0);
  private heldBytes = 0;

  constructor(
    readonly target: Target,
    readonly conventions: Conventions,
    private readonly live: boolean,
    readonly builder = new RowBuilder(target, conventions),
  ) {}

  namesSeen(): readonly string[] {
    return this.reader?.namesSeen() ?? [];
  }

  /** Where a CSV input stands after the bytes so far. Null for another format, and before the header is found. */
  get csvPosition(): { header: Header; line: number; isWithinRecord: boolean } | null {
    const { reader } = this;
    if (!(reader instanceof CsvReader)) return null;
    return { header: reader.header, line: reader.line, isWithinRecord: this.heldBytes > 0 };
  }

  decode(source: AsyncIterable<Uint8Array>): AsyncGenerator<DecodedChunk> {
    return this.decodePlain(plainBytes(source, this.target.label));
  }

  /** Decodes plain CSV from the start of some record below this header. Lines count from 0. */
  decodeBelow(header: Header, source: AsyncIterable<Uint8Array>): AsyncGenerator<DecodedChunk> {
    this.conventions.delimiter = header.delimiter;
    this.reader = new CsvReader(header, 0, this.builder, this.target.maxRecordBytes, false);
    return this.decodePlain(source);
  }

  private async *decodePlain(source: AsyncIterable<Uint8Array>): AsyncGenerator<DecodedChunk> {
    for await (const bytes of source) {
      for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
        const chunk = this.push(asBuffer(bytes.subarray(at, at + PIECE_BYTES)), false);
        if (chunk) yield chunk;
      }
    }
    const last = this.push(Buffer.alloc(0), true);
    if (last) yield last;
  }

  /** Decodes one more piece of plain UTF-8. With `final`, it is the last. */
  push(piece: Buffer, final: boolean): DecodedChunk | null {
    const length = this.heldBytes + piece.length;
    if (length > this.buffer.length) {
      this.buffer = Buffer.concat([this.buffer.subarray(0, this.heldBytes)], Math.max(length, 2 * this.buffer.length));
    }
    this.buffer.set(piece, this.heldBytes);
    const consumed = this.read(this.buffer.subarray(0, length), final);
    if (consumed > 0) this.buffer.copyWithin(0, consumed, length);
    this.heldBytes = length - consumed;
    return this.builder.take();
  }

  private read(bytes: Buffer, final: boolean): number {
    if (this.reader) return this.reader.read(bytes, 0, final);
    const { target } = this;
    const layout = findLayout(bytes, final, target);
    if (layout === null) {
      if (bytes.length <= Math.max(target.maxRecordBytes, DEFAULT_MAX_RECORD_BYTES)) return 0;
      throw new InputError(`${target.label} has no header within the limit on a record's size (--max-record)`);
    }
    this.reader = this.readerFor(layout);
    return this.reader.read(bytes, layout.format === "csv" ? layout.header.end : 0, final);
  }

  private readerFor(layout: Layout): RecordReader {
    const { target, builder } = this;
    if (layout.format === "csv") {
      this.conventions.delimiter = layout.header.delimiter;
      return new CsvReader(layout.header, layout.line, builder, target.maxRecordBytes);
    }
    if (layout.format === "influx") return new PointReader(target, builder, this.live);
    const Reader = layout.format === "jsonl" ? JsonLinesReader : JsonArrayReader;
    return new Reader(new JsonObjects(target, builder, this.live), builder, target.maxRecordBytes);
  }
}
