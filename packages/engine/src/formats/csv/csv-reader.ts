import { CR, endOfLine, LF, TAB } from "../bytes/ascii.ts";
import { decodeText } from "../bytes/text.ts";
import type { RecordReader } from "../cells.ts";
import type { RowBuilder } from "../row-builder.ts";
import type { Header } from "./csv-header.ts";
import { BAD_QUOTES, CsvSplitter, INCOMPLETE } from "./csv-splitter.ts";
import { PlainLines } from "./plain-lines.ts";

/** Reads the records below a header. A record with broken quotes costs its first line alone. */
export class CsvReader implements RecordReader {
  private readonly splitter: CsvSplitter;
  private readonly plainLines: PlainLines;
  /** How many fields a record must have: the header's, less its empty names at the end. */
  private readonly minFields: number;
  /** How many it may have. The first record can raise it, for files that end each record with a delimiter. */
  private maxFields: number;
  private afterCr = false;
  /** How much of the incomplete record has been tried. It can't be complete before another line break comes. */
  private triedBytes = 0;
  /** True within a line that was rejected for its size. */
  private skipping = false;

  /** The first read starts on `line`: at the header's end, or unless `isFirst` at some later record. */
  constructor(
    readonly header: Header,
    public line: number,
    private readonly builder: RowBuilder,
    private readonly maxRecordBytes: number,
    private isFirst = true,
  ) {
    this.maxFields = header.names.length;
    this.minFields = header.names.findLastIndex((name) => name.trim() !== "") + 1;
    this.splitter = new CsvSplitter(header.delimiter, header.names.length, header.padded);
    this.plainLines = new PlainLines(header, builder, maxRecordBytes);
  }

  namesSeen(): readonly string[] {
    return this.header.names;
  }

  read(bytes: Buffer, at: number, final: boolean): number {
    const { splitter, plainLines, builder } = this;
    const waits = this.triedBytes > 0 && !final && bytes.length - at <= this.maxRecordBytes;
    if (waits && endOfLine(bytes, at + this.triedBytes) === bytes.length) return this.waitAt(bytes, at);
    this.triedBytes = 0;
    plainLines.use(bytes);

    while (at < bytes.length) {
      const first = bytes[at];
      if (first === LF || first === CR) {
        if (first === CR || !this.afterCr) this.line++;
        this.afterCr = first === CR;
        this.skipping = false;
        at++;
        continue;
      }
      this.afterCr = false;
      if (this.skipping) {
        at = endOfLine(bytes, at);
        continue;
      }
      if (!this.isFirst && !this.header.padded) {
        at = plainLines.read(at, this.line);
        this.line += plainLines.count;
        if (plainLines.count > 0) continue;
      }
      const limit = Math.min(bytes.length, at + this.maxRecordBytes + 1);
      const isCapped = limit - at > this.maxRecordBytes;
      let end = splitter.split(bytes, at, limit, final && !isCapped);
      // Much tab-separated text knows no quoting.
      if (end === BAD_QUOTES && splitter.delimiter === TAB) {
        end = splitter.split(bytes, at, limit, final && !isCapped, false);
      }
      if (end >= 0) {
        this.take(bytes, at, end);
        this.line += splitter.lineBreaks;
        at = end;
        continue;
      }
      if (end === INCOMPLETE && !isCapped) return this.waitAt(bytes, at);
      const lineEnd = endOfLine(bytes, at);
      if (lineEnd - at > this.maxRecordBytes || end === INCOMPLETE) {
        builder.rejectOversized(bytes, at, this.line, lineEnd < limit ? lineEnd : undefined);
        this.skipping = true;
      } else if (lineEnd === bytes.length && !final) {
        return this.waitAt(bytes, at);
      } else {
        const cause = "a quote isn't closed, or a quote within a quoted field isn't doubled";
        builder.reject(this.line, null, cause, decodeText(bytes, at, lineEnd));
      }
      at = lineEnd;
    }
    return at;
  }

  private waitAt(bytes: Buffer, start: number): number {
    this.triedBytes = bytes.length - start;
    return start;
  }

  private take(bytes: Buffer, start: number, end: number): void {
    const { count, filled, cells } = this.splitter;
    const { names, slots } = this.header;
    if (filled === 0) return;
    if (this.isFirst && filled <= names.length) this.maxFields = Math.max(count, names.length);
    this.isFirst = false;
    if (count >= this.minFields && count <= this.maxFields && filled <= names.length) {
      this.builder.add(bytes, cells, slots, start, end, this.line);
    } else {
      const cause = `it has ${count} ${count === 1 ? "field" : "fields"}, but the header has ${names.length}`;
      this.builder.reject(this.line, null, cause, decodeText(bytes, start, end));
    }
  }
}
