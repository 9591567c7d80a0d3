// Agents send the same series again and again, in the same order and with the same fields. So the first point of a
// series takes the general way and leaves a template, and later ones need only their numbers read:
//
//     cpu,host=a load=0.25,users=3i 1700000000000000000
//     └───┬─────┘└─┬─┘    └──┬──┘
//       series    keys, compared a word at a time
import type { TypeSpec } from "../../../columns/field.ts";
import { COMMA, LF, MINUS, POINT, SPACE, ZERO } from "../../../formats/bytes/ascii.ts";
import { Piece, viewOf } from "../../../formats/bytes/piece.ts";
import { endOfDigits } from "../../../formats/influx/point-text.ts";
import type { PointTime } from "../../../formats/influx/point-time.ts";
import { MAX_EXACT_DIGITS, POWERS_OF_TEN, toBigInt } from "../../../formats/values/plain-forms.ts";
import type { PointCollector } from "./point-collector.ts";

export const UNKNOWN = -1;
const MAX_SERIES = 20_000;
const MAX_SERIES_BYTES = 512;
const LOWER_I = 0x69;

/** What all points of a series with the same fields have in common. */
export interface Template {
  readonly collector: PointCollector;
  /** In the point's order. A key has its "=". `field` is −1 for one without a column. */
  readonly numbers: readonly { key: Piece; field: number; kind: TypeSpec["kind"] | null; isPacked: boolean }[];
  /** The columns that come from tags, the measurement or defaults. */
  readonly constants: readonly { field: number; value: unknown }[];
}

interface Series {
  /** With the space after it. */
  readonly piece: Piece;
  /** Null if its points take the general way. */
  readonly template: Template | null;
  /** The one that came after it last time. */
  next: Series | null;
}

/** Reads the points that have a known series, plain numbers and a time. Whatever it doubts, it leaves alone. */
export class KnownSeries {
  private readonly byText = new Map<string, Series>();
  private previous: Series | null = null;
  /** The series of the latest point, if there is room to learn it. */
  private newText: string | null = null;
  private bytes: Buffer = Buffer.alloc(0);
  private view = viewOf(this.bytes);

  get hasNewSeries(): boolean {
    return this.newText !== null;
  }

  use(bytes: Buffer): void {
    this.view = viewOf((this.bytes = bytes));
  }

  /** Adds the point to its collector and returns the end of its line, or returns UNKNOWN. */
  read(start: number, time: PointTime): number {
    const { bytes, view } = this;
    this.newText = null;
    const guess = this.previous?.next;
    const series = guess?.piece.isAt(view, start, bytes.length) ? guess : this.find(start);
    if (series === null) return UNKNOWN;
    this.previous = series;
    if (series.template === null) return UNKNOWN;
    const { collector, numbers, constants } = series.template;
    const { builder } = collector;
    const row = builder.nextRow();
    let at = start + series.piece.length;
    for (let place = 0; place < numbers.length; place++) {
      const { key, field, kind, isPacked } = numbers[place];
      if (!key.isAt(view, at, bytes.length)) return UNKNOWN;
      at += key.length;
      const isNegative = bytes[at] === MINUS;
      const first = isNegative ? ++at : at;
      let units = 0;
      let point = -1;
      for (; at < bytes.length; at++) {
        const digit = bytes[at] - ZERO;
        if (digit >= 0 && digit <= 9) units = units * 10 + digit;
        else if (digit === POINT - ZERO && point < 0) point = at;
        else break;
      }
      if (at === first || point === first || point === at - 1 || at - first > MAX_EXACT_DIGITS) return UNKNOWN;
      const value = (isNegative ? -units : units) / POWERS_OF_TEN[point < 0 ? 0 : at - point - 1];
      if (point < 0 && bytes[at] === LOWER_I) at++;
      if (bytes[at++] !== (place < numbers.length - 1 ? COMMA : SPACE)) return UNKNOWN;
      if (kind === null) continue;
      if (kind !== "float" && point >= 0) return UNKNOWN;
      // Only a float has a −0.
      if (isPacked) builder.numbers[field][row] = kind === "float" ? value : value + 0;
      else builder.put(field, kind === "bigint" ? toBigInt(value) : value);
    }
    let end = time.endOfRepeat(view, at);
    if (end < 0 || bytes[end] !== LF) {
      end = endOfDigits(bytes, at, bytes.length);
      if (end === at || (end < bytes.length && bytes[end] !== LF) || !time.read(bytes, at, end)) return UNKNOWN;
    }
    for (let place = 0; place < constants.length; place++) builder.put(constants[place].field, constants[place].value);
    collector.addFilled(bytes, start, time);
    return end;
  }

  learn(template: Template | null): void {
    const text = this.newText as string;
    const series = { piece: new Piece(Buffer.from(text, "latin1")), template, next: null };
    this.byText.set(text, series);
    if (this.previous) this.previous.next = series;
    this.previous = series;
  }

  private find(start: number): Series | null {
    const { bytes, byText, previous } = this;
    const limit = Math.min(bytes.length, start + MAX_SERIES_BYTES);
    let end = start;
    while (end < limit && bytes[end] !== SPACE) end++;
    if (end === limit) return null;
    const text = bytes.toString("latin1", start, end + 1);
    const series = byText.get(text) ?? null;
    if (series === null && byText.size < MAX_SERIES) this.newText = text;
    if (series !== null && previous !== null) previous.next = series;
    return series;
  }
}
