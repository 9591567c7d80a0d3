// The quick way through the lines that nearly all files consist of: exactly the header's number of fields, no space
// ahead of a field, and nothing but plain text within quotes. One walk finds the cells, four bytes at a time, and reads
// whole numbers as it passes them. It leaves any other line untouched, for the CsvSplitter.
import { CR, LF, QUOTE, SPACE } from "../bytes/ascii.ts";
import { viewOf } from "../bytes/piece.ts";
import { findStop, readDigits } from "../bytes/words.ts";
import { Cells, CSV_TEXT } from "../cells.ts";
import type { RowBuilder } from "../row-builder.ts";
import { MAX_EXACT_DIGITS } from "../values/plain-forms.ts";
import type { Header } from "./csv-header.ts";

const NO_FIELD = -1;

export class PlainLines {
  /** How many lines the latest `read` took. */
  count = 0;
  private readonly cells: Cells;
  /** For each column, the field that it fills with whole numbers. A column that shows another form loses it. */
  private readonly wholeFields: Int32Array;
  private readonly lostColumns = new Set<number>();
  /** The fields that are left to the RowBuilder. */
  private otherFields: readonly number[] = [];
  private bytes: Buffer = Buffer.alloc(0);
  private view = viewOf(this.bytes);
  /** A line feed with a word's room after it. Every walk stops there, so none has to look out for the end. */
  private lastBreak = -1;

  constructor(
    private readonly header: Header,
    private readonly builder: RowBuilder,
    private readonly maxRecordBytes: number,
  ) {
    this.cells = new Cells(header.names.length);
    this.cells.kinds.fill(CSV_TEXT);
    this.wholeFields = new Int32Array(header.names.length).fill(NO_FIELD);
  }

  use(bytes: Buffer): void {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.lastBreak = bytes.length < 4 ? -1 : bytes.lastIndexOf(LF, -4);
    this.header.slots.forEach((column, field) => {
      if (column < 0 || this.lostColumns.has(column)) return;
      if (this.builder.takesWholeNumbers(field)) this.wholeFields[column] = field;
    });
    this.otherFields = this.builder.fieldsBesides(this.wholeFields);
  }

  /** Takes lines from `at`, which is the start of `line`, and returns the start of the first that it left. */
  read(at: number, line: number): number {
    const { bytes, builder, cells, lastBreak } = this;
    let count = 0;
    for (; at < lastBreak; count++) {
      const end = this.walk(at, builder.nextRow());
      if (end < 0 || end - at > this.maxRecordBytes) break;
      builder.add(bytes, cells, this.header.slots, at, end, line + count, this.otherFields);
      at = end + (bytes[end] === CR ? 2 : 1);
    }
    this.count = count;
    return at;
  }

  /** Returns the place of the line's break, or −1 if the line isn't plain. */
  private walk(at: number, row: number): number {
    const { bytes, view, wholeFields } = this;
    const { starts, ends } = this.cells;
    const { delimiter } = this.header;
    const { numbers } = this.builder;
    let filled = 0;
    for (let column = 0; ; column++, at++) {
      const field = wholeFields[column];
      let start = at;
      let end: number;
      if (field !== NO_FIELD) {
        at = end = readDigits(view, at, numbers[field], row);
        if (end === start || end - start > MAX_EXACT_DIGITS || (bytes[end] !== delimiter && !isBreak(bytes, end))) {
          // A blank line says nothing about the column.
          if (column > 0 || !isBreak(bytes, start)) this.giveUp(column);
          return -1;
        }
      } else if (bytes[at] === QUOTE) {
        end = findStop(view, ++start, QUOTE);
        if (bytes[end] !== QUOTE) return -1;
        at = end + 1;
      } else {
        if (bytes[at] === SPACE) return -1;
        at = end = findStop(view, at, delimiter);
      }
      starts[column] = start;
      ends[column] = end;
      filled |= end - start;
      if (column === wholeFields.length - 1) return filled !== 0 && isBreak(bytes, at) ? at : -1;
      if (bytes[at] !== delimiter) return -1;
    }
  }

  private giveUp(column: number): void {
    this.lostColumns.add(column);
    this.wholeFields[column] = NO_FIELD;
    this.otherFields = this.builder.fieldsBesides(this.wholeFields);
  }
}

function isBreak(bytes: Buffer, at: number): boolean {
  return bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] === LF);
}
