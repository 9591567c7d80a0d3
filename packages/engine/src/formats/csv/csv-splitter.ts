import { CR, LF, QUOTE, SPACE } from "../bytes/ascii.ts";
import { Cells, CSV_ESCAPED, CSV_TEXT } from "../cells.ts";

/** What `split` returns in place of a record's end. */
export const INCOMPLETE = -1;
export const BAD_QUOTES = -2;

/** Splits one record of delimited text into cells, by RFC 4180. Spaces may stand around a quoted field. */
export class CsvSplitter {
  readonly cells = new Cells(16);
  /** How many fields the record has, and how many up to the last one that isn't empty. */
  count = 0;
  filled = 0;
  /** The line breaks within its quotes. */
  lineBreaks = 0;

  /** Only the first `width` cells are kept. With `trims`, spaces around unquoted fields are dropped. */
  constructor(
    readonly delimiter: number,
    private readonly width: number,
    private readonly trims: boolean,
  ) {}

  /**
   * Returns the place of the line break that ends the record, or `end` if the input ends there (`final`).
   * Without `quoting`, quotes are ordinary characters.
   */
  split(bytes: Buffer, at: number, end: number, final: boolean, quoting = true): number {
    const { delimiter, cells, width } = this;
    let count = 0;
    let filled = 0;
    this.lineBreaks = 0;
    for (; ; at++) {
      let start = at;
      let stop: number;
      let kind = CSV_TEXT;
      while (at < end && bytes[at] === SPACE) at++;
      if (at < end && bytes[at] === QUOTE && quoting) {
        start = ++at;
        for (; ; at++) {
          if (at >= end) return final ? BAD_QUOTES : INCOMPLETE;
          const byte = bytes[at];
          if (byte > QUOTE) continue;
          if (byte === CR || (byte === LF && bytes[at - 1] !== CR)) this.lineBreaks++;
          if (byte !== QUOTE) continue;
          if (at + 1 === end || bytes[at + 1] !== QUOTE) break;
          kind = CSV_ESCAPED;
          at++;
        }
        stop = at++;
        while (at < end && bytes[at] === SPACE) at++;
        if (at < end && bytes[at] !== delimiter && bytes[at] !== LF && bytes[at] !== CR) return BAD_QUOTES;
        // Stray quotes that pair up from line to line would make each line's scan run to the end of the input.
        if (this.lineBreaks > 0 && count > 2 * width) return BAD_QUOTES;
        if (stop > start) filled = count + 1;
      } else {
        const firstVisible = at;
        for (; at < end; at++) {
          const byte = bytes[at];
          if (byte === delimiter || (byte <= CR && (byte === LF || byte === CR))) break;
        }
        stop = at;
        if (at > firstVisible) filled = count + 1;
        if (this.trims) for (start = firstVisible; stop > start && bytes[stop - 1] === SPACE;) stop--;
      }
      if (count < width) cells.set(count, kind, start, stop);
      count++;
      if (at === end && !final) return INCOMPLETE;
      if (at === end || bytes[at] !== delimiter) break;
    }
    this.count = count;
    this.filled = filled;
    return at;
  }
}
