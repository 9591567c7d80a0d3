import { isUtf8 } from "node:buffer";
import { viewOf } from "./piece.ts";

/** Windows-1252 from 0x80 to 0x9f, where it differs from Latin-1. Node 20's TextDecoder gets this range wrong. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const MAX_INTERNED_BYTES = 24;
const WORDS_PER_SLOT = MAX_INTERNED_BYTES / 4;
const SLOT_BITS = 12;
/** An array of each length up to which making a string in JavaScript beats a call into Node. */
const SHORT_CODES = Array.from({ length: 19 }, (_, length) => new Array<number>(length).fill(0));

/** UTF-8, or Windows-1252 if the bytes aren't valid UTF-8. */
export function decodeText(bytes: Buffer, start: number, end: number): string {
  const text = bytes.toString("utf8", start, end);
  if (!text.includes("\ufffd") || isUtf8(bytes.subarray(start, end))) return text;
  return bytes
    .toString("latin1", start, end)
    .replace(/[\x80-\x9f]/g, (code) => WINDOWS_1252[code.charCodeAt(0) - 0x80]);
}

/** Decodes text, and gives the same string again for short ASCII text that it met lately. */
export class TextCache {
  private texts: string[] = [];
  /** Each slot's text as little-endian words, the last one shifted up so that it ends with the text. */
  private words = new Int32Array(0);
  private viewed: Buffer | null = null;
  private view = viewOf(new Uint8Array(0));

  decode(bytes: Buffer, start: number, end: number): string {
    const length = end - start;
    if (length === 0 || length > MAX_INTERNED_BYTES || end + 3 > bytes.length) return decodeText(bytes, start, end);
    if (bytes !== this.viewed) this.use(bytes);
    const { view, words } = this;
    const whole = (length - 1) >> 2;
    const last = view.getInt32(start + 4 * whole, true) << (-8 * length);
    let hash = Math.imul(last, 0x9e3779b1);
    for (let word = 0; word < whole; word++) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(start + 4 * word, true), 0x9e3779b1);
    }
    const slot = hash >>> (32 - SLOT_BITS);
    const first = slot * WORDS_PER_SLOT;
    let differences = words[first + whole] ^ last;
    for (let word = 0; word < whole; word++) differences |= words[first + word] ^ view.getInt32(start + 4 * word, true);
    const known = this.texts[slot];
    if (differences === 0 && known.length === length) return known;

    let allBits = (words[first + whole] = last);
    for (let word = 0; word < whole; word++) allBits |= words[first + word] = view.getInt32(start + 4 * word, true);
    if ((allBits & 0x80808080) === 0) return (this.texts[slot] = decodeAscii(bytes, start, end));
    this.texts[slot] = "";
    return decodeText(bytes, start, end);
  }

  /** Most columns never decode text, so the slots are made late. */
  private use(bytes: Buffer): void {
    this.view = viewOf((this.viewed = bytes));
    if (this.texts.length > 0) return;
    this.texts = new Array<string>(2 ** SLOT_BITS).fill("");
    this.words = new Int32Array(2 ** SLOT_BITS * WORDS_PER_SLOT);
  }
}

function decodeAscii(bytes: Buffer, start: number, end: number): string {
  if (end - start >= SHORT_CODES.length) return bytes.toString("latin1", start, end);
  const codes = SHORT_CODES[end - start];
  for (let at = start; at < end; at++) codes[at - start] = bytes[at];
  return String.fromCharCode.apply(null, codes);
}

/** Text in quotes for a message, cut short if it is long. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}
