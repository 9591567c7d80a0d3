//     weather,city=San\ Jose,kind=roof temp=21.5,count=3i,ok=t,note="a \"dry\" day" 1700000000000000000
//     └──┬──┘ └─────────┬────────────┘ └────────────────────┬─────────────────────┘ └────────┬────────┘
//   measurement   tags (optional)                         fields                     time (optional)
import { COMMA, EQUALS, LF, MINUS, QUOTE, skipSpace, SPACE } from "../bytes/ascii.ts";
import { quoted } from "../bytes/text.ts";
import { ABSENT, Cells, JSON_BOOLEAN, JSON_NUMBER, JSON_STRING } from "../cells.ts";
import { POINT_MEASUREMENT, POINT_STRING, POINT_TAG } from "../cells.ts";
import { FieldNames } from "../names.ts";
import { PointKeys, type Key, type Measurement } from "./point-keys.ts";
import { closingQuote, endOfBoolean, endOfDigits, endOfName, endOfNumber, hasBackslash } from "./point-text.ts";
import { INVALID, isIntegerSuffix } from "./point-text.ts";

/** What `split` returns if a string is still open where the bytes end. */
export const OPEN_STRING = -2;

/** Checks a point of line protocol, and finds the cell of each wanted tag and field. */
export class PointSplitter {
  /** A cell for each name given to the constructor. */
  readonly cells: Cells;
  readonly keys: PointKeys;
  measurement: Measurement = { name: "", keys: [] };
  measurementKind = JSON_STRING;
  measurementEnd = 0;
  /** Equal if the point has no time. */
  timeStart = 0;
  timeEnd = 0;
  /** Why the latest point is INVALID. */
  cause = "";
  /** The end of the point's last line. A string with a line break in it moves it. */
  private end = 0;

  constructor(names: readonly string[]) {
    this.cells = new Cells(names.length);
    this.keys = new PointKeys(new FieldNames(names));
  }

  /** The first line ends at `end`, with a line feed or with the bytes. Returns where the last one does. */
  split(bytes: Buffer, start: number, end: number): number {
    const { kinds } = this.cells;
    for (let field = 0; field < kinds.length; field++) kinds[field] = ABSENT;
    this.end = end;
    let at = (this.measurementEnd = endOfName(bytes, start, end, COMMA));
    if (at === start) return this.refuse("it has no measurement");
    const measurement = (this.measurement = this.keys.measurement(bytes, start, at));
    this.measurementKind = measurement.name.length === at - start ? JSON_STRING : POINT_MEASUREMENT;

    let place = 0;
    while (at < end && bytes[at] === COMMA) {
      const key = this.keys.key(measurement, place++, bytes, at + 1, end);
      if (key === null) return this.refuse("a tag must be written as key=value");
      const from = at + 1 + key.piece.length;
      at = endOfName(bytes, from, end, EQUALS);
      if (at === from) return this.refuse(`the tag ${quoted(key.name)} has no value`);
      if (bytes[at] === EQUALS) return this.refuse(`the tag ${quoted(key.name)} has an "=" without a backslash`);
      if (key.field >= 0) this.keep(key, hasBackslash(bytes, from, at) ? POINT_TAG : JSON_STRING, from, at);
    }
    at = skipSpace(bytes, at, end);
    if (at === end) return this.refuse("it has no fields");
    for (; ; at++) {
      const key = this.keys.key(measurement, place++, bytes, at, this.end);
      if (key === null) return this.refuse("a field must be written as key=value");
      at = this.value(key, bytes, at + key.piece.length);
      if (at < 0) return at;
      if (bytes[at] !== COMMA) return this.time(bytes, at);
    }
  }

  private value(key: Key, bytes: Buffer, start: number): number {
    let after: number;
    if (bytes[start] === QUOTE) {
      const close = closingQuote(bytes, start + 1);
      if (close === INVALID) return OPEN_STRING;
      if (close > this.end) this.end = endOfPointLine(bytes, close);
      const kind = key.field >= 0 && hasBackslash(bytes, start, close) ? POINT_STRING : JSON_STRING;
      this.keep(key, kind, start + 1, close);
      after = close + 1;
    } else if ((after = endOfNumber(bytes, start, this.end)) !== INVALID) {
      this.keep(key, JSON_NUMBER, start, isIntegerSuffix(bytes[after - 1]) ? after - 1 : after);
    } else if ((after = endOfBoolean(bytes, start, this.end)) !== INVALID) this.keep(key, JSON_BOOLEAN, start, after);
    if (after !== INVALID) {
      if (bytes[after] === COMMA || bytes[after] === SPACE || skipSpace(bytes, after, this.end) === this.end)
        return after;
    }
    return this.refuse(`the field ${quoted(key.name)} is no number, boolean or string in double quotes`);
  }

  private time(bytes: Buffer, at: number): number {
    const { end } = this;
    this.timeStart = this.timeEnd = at = skipSpace(bytes, at, end);
    if (at === end) return end;
    const first = bytes[at] === MINUS ? at + 1 : at;
    this.timeEnd = at = endOfDigits(bytes, first, end);
    return at > first && skipSpace(bytes, at, end) === end ? end : this.refuse("its time is not a whole number");
  }

  private keep({ field, exact }: Key, kind: number, start: number, end: number): void {
    if (field >= 0 && (exact || this.cells.kinds[field] === ABSENT)) this.cells.set(field, kind, start, end);
  }

  private refuse(cause: string): number {
    this.cause = cause;
    return INVALID;
  }

  /** How far the latest `split` had to look: it stands only if the line that ends there is complete. */
  get reach(): number {
    return this.end;
  }
}

/** The place of the first line feed from `at`, or the length. */
export function endOfPointLine(bytes: Buffer, at: number): number {
  const lineBreak = bytes.indexOf(LF, at);
  return lineBreak < 0 ? bytes.length : lineBreak;
}
