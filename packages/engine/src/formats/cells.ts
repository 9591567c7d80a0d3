/** Where a cell's text comes from, which says how to decode it. A span never includes the quotes around it. */
export const ABSENT = 0;
export const CSV_TEXT = 1;
/** CSV text with doubled quotes in it. */
export const CSV_ESCAPED = 2;
export const JSON_STRING = 3;
/** A JSON string with backslashes in it. */
export const JSON_ESCAPED = 4;
export const JSON_NUMBER = 5;
export const JSON_BOOLEAN = 6;
export const JSON_NULL = 7;
/** A JSON object or array. */
export const JSON_NESTED = 8;
/** Line protocol's texts with backslashes in them. Its other values have the kinds of JSON's. */
export const POINT_MEASUREMENT = 9;
export const POINT_TAG = 10;
export const POINT_STRING = 11;
/** A point's time, and what stands for it if a live point has none. */
export const POINT_TIME = 12;
export const POINT_NOW = 13;

/** Whether the format itself says that the cell is text. */
export function isString(kind: number): boolean {
  return kind === JSON_STRING || kind === JSON_ESCAPED || (kind >= POINT_MEASUREMENT && kind <= POINT_STRING);
}

/** What a cell's text stands for. In line protocol, a backslash before any other character is itself. */
export function unescape(kind: number, text: string): string {
  switch (kind) {
    case CSV_ESCAPED:
      return text.replaceAll('""', '"');
    case JSON_ESCAPED:
      return JSON.parse(`"${text}"`) as string;
    case POINT_MEASUREMENT:
      return text.replace(/\\([, ])/g, "$1");
    case POINT_TAG:
      return text.replace(/\\([,= ])/g, "$1");
    case POINT_STRING:
      return text.replace(/\\(["\\])/g, "$1");
    default:
      return text;
  }
}

/** One record's values as spans of the input's bytes. It is filled anew for each record, so records cost no objects. */
export class Cells {
  starts: Int32Array;
  ends: Int32Array;
  kinds: Int32Array;

  constructor(capacity: number) {
    this.starts = new Int32Array(capacity);
    this.ends = new Int32Array(capacity);
    this.kinds = new Int32Array(capacity);
  }

  set(index: number, kind: number, start: number, end: number): void {
    if (index >= this.kinds.length) this.grow(2 * index + 1);
    this.kinds[index] = kind;
    this.starts[index] = start;
    this.ends[index] = end;
  }

  private grow(capacity: number): void {
    [this.starts, this.ends, this.kinds] = [this.starts, this.ends, this.kinds].map((old) => {
      const grown = new Int32Array(capacity);
      grown.set(old);
      return grown;
    });
  }
}

/** Cuts one format's bytes into records, and hands each to a RowBuilder. */
export interface RecordReader {
  /**
   * Reads every complete record from `from`, and returns where the first incomplete one starts. The next call's bytes
   * begin there. With `final`, no more bytes will come.
   */
  read(bytes: Buffer, from: number, final: boolean): number;
  /** The names that the input has shown so far. */
  namesSeen(): readonly string[];
}
