import { CR, isSpace, LF, skipSpace } from "../bytes/ascii.ts";
import type { RecordReader } from "../cells.ts";
import type { RowBuilder } from "../row-builder.ts";
import type { JsonObjects } from "./json-objects.ts";

/** Reads an object from each line. */
export class JsonLinesReader implements RecordReader {
  private line = 1;
  /** How much of the incomplete line is known to have no line break. */
  private searchedBytes = 0;
  /** True within a line that was rejected for its size. */
  private skipping = false;

  constructor(
    private readonly objects: JsonObjects,
    private readonly builder: RowBuilder,
    private readonly maxRecordBytes: number,
  ) {}

  namesSeen(): string[] {
    return this.objects.namesSeen();
  }

  read(bytes: Buffer, at: number, final: boolean): number {
    while (at < bytes.length) {
      const lineBreak = bytes.indexOf(LF, at + this.searchedBytes);
      const end = lineBreak < 0 ? bytes.length : lineBreak;
      this.searchedBytes = 0;
      if (!this.skipping && end - at - (bytes[end - 1] === CR ? 1 : 0) > this.maxRecordBytes) {
        this.builder.rejectOversized(bytes, at, this.line);
        this.skipping = true;
      }
      if (lineBreak < 0 && !final) {
        if (this.skipping) return end;
        this.searchedBytes = end - at;
        return at;
      }
      if (!this.skipping) this.readLine(bytes, at, end);
      this.skipping = false;
      this.line++;
      at = end + 1;
    }
    if (final) this.objects.columns.check();
    return bytes.length;
  }

  private readLine(bytes: Buffer, start: number, end: number): void {
    // Files that were joined end to end have a byte order mark at each seam.
    if (bytes[start] === 0xef && bytes[start + 1] === 0xbb && bytes[start + 2] === 0xbf) start += 3;
    start = skipSpace(bytes, start, end);
    while (end > start && isSpace(bytes[end - 1])) end--;
    if (start < end) this.objects.take(bytes, start, end, this.line);
  }
}
