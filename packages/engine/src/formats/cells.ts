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
}
