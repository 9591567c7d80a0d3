import { BACKSLASH, CLOSE_BRACE, CLOSE_BRACKET, COLON, COMMA, isSpace, LF } from "../bytes/ascii.ts";
import { OPEN_BRACE, OPEN_BRACKET, QUOTE } from "../bytes/ascii.ts";
import type { RecordReader } from "../cells.ts";
import type { RowBuilder } from "../row-builder.ts";
import type { JsonObjects } from "./json-objects.ts";
import { INVALID } from "./json-scanner.ts";

/**
 * Reads the objects of a JSON array, or objects that follow each other, however they are spread over lines.
 * A valid object that is all there takes one pass. For any other record, an EndFinder first finds where it stops.
 */
export class JsonArrayReader implements RecordReader {
  private line = 1;
  private inArray = false;
  private unfinished: EndFinder | null = null;
  /** How much of the unfinished record the finder has seen. */
  private searchedBytes = 0;
  /** True within a record that was rejected for its size. */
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
    const { objects } = this;
    let endedInRecord = false;
    while (at < bytes.length) {
      if (this.unfinished === null) {
        if (this.passPunctuation(bytes[at])) {
          at++;
          continue;
        }
        const end = objects.scan(bytes, at, Math.min(bytes.length, at + this.maxRecordBytes));
        if (end !== INVALID) {
          const { lineBreaks } = objects.scanner;
          objects.accept(bytes, at, end, this.line);
          this.line += lineBreaks;
          at = end;
          continue;
        }
        this.unfinished = new EndFinder();
      }
      const found = this.unfinished.find(bytes, at + this.searchedBytes);
      const end = found === INVALID ? bytes.length : found;
      if (!this.skipping && end - at > this.maxRecordBytes) {
        this.builder.rejectOversized(bytes, at, this.line);
        this.skipping = true;
      }
      if (found === INVALID && !final) {
        this.searchedBytes = this.skipping ? 0 : end - at;
        return this.skipping ? end : at;
      }
      if (!this.skipping) objects.take(bytes, at, trimmedEnd(bytes, at, end), this.line);
      this.line += this.unfinished.lineBreaks;
      this.unfinished = null;
      this.searchedBytes = 0;
      this.skipping = false;
      endedInRecord = found === INVALID;
      at = end;
    }
    if (final) {
      objects.columns.check();
      if (this.inArray && !endedInRecord && !this.skipping) {
        this.builder.reject(this.line, null, "the array has no closing bracket, so the input may be cut short", "");
      }
    }
    return at;
  }

  private passPunctuation(byte: number): boolean {
    if (byte === OPEN_BRACE) return false;
    if (byte === LF) this.line++;
    if (byte !== (this.inArray ? CLOSE_BRACKET : OPEN_BRACKET)) return byte === COMMA || isSpace(byte);
    this.inArray = !this.inArray;
    return true;
  }
}

/** Finds the end of a record that may be broken, so that it takes as few of its neighbours with it as can be. */
class EndFinder {
  lineBreaks = 0;
  private depth = 0;
  private inString = false;
  private escaped = false;
  /** The record's first byte, and its latest other than space; 0 before there is one. */
  private first = 0;
  private latest = 0;

  /** Goes on from `at`. Returns the place after the record, or INVALID if it needs more bytes. */
  find(bytes: Buffer, at: number): number {
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === LF) this.lineBreaks++;
      if (this.inString) {
        // No string holds a line break, so one that lacks its closing quote ends there.
        this.inString = byte !== LF && (this.escaped || byte !== QUOTE);
        this.escaped = this.inString && !this.escaped && byte === BACKSLASH;
        continue;
      }
      if (isSpace(byte)) continue;
      if (this.first === 0) this.first = byte;
      else if (this.startsNext(byte)) return at;
      this.latest = byte;
      if (byte === QUOTE) this.inString = true;
      else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) this.depth++;
      else if ((byte === CLOSE_BRACE || byte === CLOSE_BRACKET) && --this.depth <= 0) return at + 1;
    }
    return INVALID;
  }

  private startsNext(byte: number): boolean {
    if (this.depth === 0) return this.lineBreaks > 0 || byte === COMMA || byte === CLOSE_BRACKET || byte === OPEN_BRACE;
    if (this.depth > 1 || this.first !== OPEN_BRACE) return false;
    // The record lacks its closing brace: the array ends, or an object opens where a name should be.
    return byte === CLOSE_BRACKET || (byte === OPEN_BRACE && this.latest !== COLON);
  }
}

function trimmedEnd(bytes: Buffer, start: number, end: number): number {
  while (end > start && (isSpace(bytes[end - 1]) || bytes[end - 1] === COMMA)) end--;
  return end;
}
