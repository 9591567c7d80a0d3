import { isUtf8 } from "node:buffer";

/** Windows-1252 from 0x80 to 0x9f, where it differs from Latin-1. Node 20's TextDecoder gets this range wrong. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const MAX_INTERNED_BYTES = 24;
const INTERNED_SLOTS = 4096;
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
  private readonly slots = new Array<string>(INTERNED_SLOTS).fill("");

  decode(bytes: Buffer, start: number, end: number): string {
    const length = end - start;
    if (length > MAX_INTERNED_BYTES) return decodeText(bytes, start, end);
    let hash = 0;
    let allBits = 0;
    for (let at = start; at < end; at++) {
      hash = Math.imul(hash ^ bytes[at], 0x9e3779b1);
      allBits |= bytes[at];
    }
    if (allBits >= 0x80) return decodeText(bytes, start, end);
    const slot = (hash >>> 16) % INTERNED_SLOTS;
    const known = this.slots[slot];
    if (known.length === length) {
      let same = 0;
      while (same < length && known.charCodeAt(same) === bytes[start + same]) same++;
      if (same === length) return known;
    }
    return (this.slots[slot] = decodeAscii(bytes, start, end));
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
