import { BACKSLASH, COLON, MINUS, POINT, QUOTE, SPACE, UPPER_Z, ZERO } from "../bytes/ascii.ts";
import { DAY_MS } from "../values/calendar.ts";

const INITIAL_BYTES = 64 * 1024;
/** Room for any number or timestamp. */
const SCALAR_BYTES = 32;
/** Up to this length a loop copies text faster than a call into Node. */
const SHORT_TEXT = 64;
const LAST_ASCII = 0x7e;
const BILLION = 1e9;

/** Writes pieces of JSON straight into bytes. */
export class JsonWriter {
  private bytes = Buffer.allocUnsafeSlow(INITIAL_BYTES);
  private length = 0;
  /** The latest timestamp's day, and its text up to the time of day. */
  private day = NaN;
  private dayText: Uint8Array = new Uint8Array(0);

  /** A copy of what has been written since the last call. */
  take(): Uint8Array {
    const taken = Buffer.allocUnsafe(this.length);
    this.bytes.copy(taken, 0, 0, this.length);
    this.length = 0;
    return taken;
  }

  raw(piece: Uint8Array): void {
    const bytes = this.reserve(piece.length);
    const start = this.length;
    for (let at = 0; at < piece.length; at++) bytes[start + at] = piece[at];
    this.length = start + piece.length;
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
    if (day !== this.day) {
      this.dayText = Buffer.from(`"${new Date(time).toISOString().slice(0, -"00:00:00.000Z".length)}`);
      this.day = day;
    }
    this.raw(this.dayText);
    const bytes = this.reserve(SCALAR_BYTES);
    const ms = (time - day * DAY_MS) | 0;
    this.digits((ms / 3_600_000) | 0, 2);
    bytes[this.length++] = COLON;
    this.digits(((ms / 60_000) | 0) % 60, 2);
    bytes[this.length++] = COLON;
    this.digits(((ms / 1000) | 0) % 60, 2);
    bytes[this.length++] = POINT;
    this.digits(ms % 1000, 3);
    bytes[this.length++] = UPPER_Z;
    bytes[this.length++] = QUOTE;
  }

  private digits(value: number, count: number): void {
    const { bytes, length: start } = this;
    for (let at = start + count - 1; at >= start; at--) {
      const rest = (value / 10) | 0;
      bytes[at] = ZERO + value - rest * 10;
      value = rest;
    }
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
    }
    return this.bytes;
  }
}

function digitCount(value: number): number {
  let count = 1;
  for (let limit = 10; value >= limit; limit *= 10) count++;
  return count;
}
