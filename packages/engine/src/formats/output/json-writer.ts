import { BACKSLASH, MINUS, QUOTE, SPACE, ZERO } from "../bytes/ascii.ts";
import { Piece, viewOf } from "../bytes/piece.ts";
import { DAY_MS } from "../values/calendar.ts";

const INITIAL_BYTES = 64 * 1024;
/** Room for any whole number. */
const SCALAR_BYTES = 32;
/** Up to this length a loop copies text faster than a call into Node. */
const SHORT_TEXT = 64;
const LAST_ASCII = 0x7e;
const BILLION = 1e9;
const MAX_REMEMBERED_DAYS = 40_000;
/** "00" to "99", big-endian. */
const DIGIT_PAIRS = Uint16Array.from({ length: 100 }, (_, n) => ((ZERO + Math.floor(n / 10)) << 8) + ZERO + (n % 10));

/** Writes pieces of JSON straight into bytes. */
export class JsonWriter {
  private bytes = Buffer.allocUnsafeSlow(INITIAL_BYTES);
  private view = viewOf(this.bytes);
  private length = 0;
  /** The latest timestamp's day, and the text of its midnight. */
  private day = NaN;
  private dayText = new Piece("");
  private readonly dayTexts = new Map<number, Piece>();

  /** A copy of what has been written since the last call. */
  take(): Uint8Array {
    const taken = Buffer.allocUnsafe(this.length);
    this.bytes.copy(taken, 0, 0, this.length);
    this.length = 0;
    return taken;
  }

  raw(piece: Piece): void {
    this.reserve(piece.length + 7);
    piece.copyTo(this.view, this.length);
    this.length += piece.length;
  }

  /** Text that is JSON already. */
  json(text: string): void {
    if (!this.copyPlain(text, 0)) this.length += this.reserve(3 * text.length).write(text, this.length);
  }

  string(text: string): void {
    if (!this.copyPlain(text, 1)) this.json(JSON.stringify(text));
  }

  number(value: number): void {
    if (!Number.isSafeInteger(value)) return this.json(Number.isFinite(value) ? String(value) : `"${value}"`);
    const bytes = this.reserve(SCALAR_BYTES);
    if (value < 0) bytes[this.length++] = MINUS;
    const size = Math.abs(value);
    if (size < BILLION) return this.digits(size | 0, digitCount(size | 0));
    // Two halves keep the arithmetic in 32 bits.
    const billions = Math.floor(size / BILLION) | 0;
    this.digits(billions, digitCount(billions));
    this.digits((size - billions * BILLION) | 0, 9);
  }

  timestamp(time: number): void {
    const day = Math.floor(time / DAY_MS);
    if (day !== this.day) this.setDay(day);
    this.raw(this.dayText);
    const ms = (time - day * DAY_MS) | 0;
    const seconds = (ms / 1000) | 0;
    const minutes = (seconds / 60) | 0;
    const { view, length: start } = this;
    // 00:00:00.000Z" is there already, as the end of the day's text.
    view.setUint16(start - 14, DIGIT_PAIRS[(minutes / 60) | 0]);
    view.setUint16(start - 11, DIGIT_PAIRS[minutes % 60]);
    view.setUint16(start - 8, DIGIT_PAIRS[seconds % 60]);
    view.setUint16(start - 5, DIGIT_PAIRS[((ms / 10) | 0) % 100]);
    view.setUint8(start - 3, ZERO + (ms % 10));
  }

  /** A timestamp without its quotes. */
  bareTimestamp(time: number): void {
    const start = this.length;
    this.timestamp(time);
    this.length -= 2;
    for (let at = start; at < this.length; at++) this.bytes[at] = this.bytes[at + 1];
  }

  private setDay(day: number): void {
    let text = this.dayTexts.get(day);
    if (text === undefined) {
      if (this.dayTexts.size === MAX_REMEMBERED_DAYS) this.dayTexts.clear();
      this.dayTexts.set(day, (text = new Piece(`"${new Date(day * DAY_MS).toISOString()}"`)));
    }
    this.day = day;
    this.dayText = text;
  }

  private digits(value: number, count: number): void {
    const { view, length: start } = this;
    let end = start + count;
    for (; end - start >= 2; end -= 2) {
      const rest = (value / 100) | 0;
      view.setUint16(end - 2, DIGIT_PAIRS[value - rest * 100]);
      value = rest;
    }
    if (end > start) view.setUint8(start, ZERO + value);
    this.length = start + count;
  }

  /** Writes short ASCII text that needs no escapes, with `quotes` quotes on each side. False for other text. */
  private copyPlain(text: string, quotes: 0 | 1): boolean {
    if (text.length > SHORT_TEXT) return false;
    const bytes = this.reserve(text.length + 2);
    bytes[this.length] = QUOTE;
    let end = this.length + quotes;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < SPACE || code > LAST_ASCII || (quotes === 1 && (code === QUOTE || code === BACKSLASH))) return false;
      bytes[end++] = code;
    }
    bytes[end] = QUOTE;
    this.length = end + quotes;
    return true;
  }

  private reserve(count: number): Buffer {
    if (this.length + count > this.bytes.length) {
      const grown = Buffer.allocUnsafeSlow(2 * (this.length + count));
      this.bytes.copy(grown, 0, 0, this.length);
      this.bytes = grown;
      this.view = viewOf(grown);
    }
    return this.bytes;
  }
}

function digitCount(value: number): number {
  let count = 1;
  for (let limit = 10; value >= limit; limit *= 10) count++;
  return count;
}
