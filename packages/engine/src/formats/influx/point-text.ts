// The pieces of a line: each function returns the place after the piece that starts at `at`.
import { BACKSLASH, COMMA, CR, EQUALS, MINUS, NINE, PLUS, POINT, QUOTE, SPACE, ZERO } from "../bytes/ascii.ts";

export const INVALID = -1;

const BOOLEANS = new Set(["t", "T", "true", "True", "TRUE", "f", "F", "false", "False", "FALSE"]);
const LONGEST_BOOLEAN = "false".length;
const [LOWER_E, LOWER_I, LOWER_U] = Buffer.from("eiu");
const LOWER_CASE_BIT = 0x20;

/** A name ends at a comma, a space or `stop`, unless a backslash stands before it. */
export function endOfName(bytes: Buffer, at: number, end: number, stop: number): number {
  for (; at < end; at++) {
    const byte = bytes[at];
    if (byte > EQUALS) continue;
    if ((byte === COMMA || byte === SPACE || byte === stop) && bytes[at - 1] !== BACKSLASH) break;
  }
  return at;
}

export function hasBackslash(bytes: Buffer, at: number, end: number): boolean {
  while (at < end && bytes[at] !== BACKSLASH) at++;
  return at < end;
}

/** The place of the quote that closes a string whose text starts at `start`, or INVALID. */
export function closingQuote(bytes: Buffer, start: number): number {
  for (let at = bytes.indexOf(QUOTE, start); at >= 0; at = bytes.indexOf(QUOTE, at + 1)) {
    let backslashes = 0;
    while (bytes[at - 1 - backslashes] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return INVALID;
}

export function endOfDigits(bytes: Buffer, at: number, end: number): number {
  while (at < end && bytes[at] >= ZERO && bytes[at] <= NINE) at++;
  return at;
}

/** A float, or an integer with its suffix. INVALID if there is neither. */
export function endOfNumber(bytes: Buffer, start: number, end: number): number {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let at = endOfDigits(bytes, first, end);
  let digits = at - first;
  if (digits > 0 && (bytes[at] === LOWER_I || (bytes[at] === LOWER_U && first === start))) return at + 1;
  if (bytes[at] === POINT) {
    at = endOfDigits(bytes, at + 1, end);
    digits = at - first - 1;
  }
  if (digits === 0) return INVALID;
  if ((bytes[at] | LOWER_CASE_BIT) !== LOWER_E) return at;
  const exponent = bytes[at + 1] === PLUS || bytes[at + 1] === MINUS ? at + 2 : at + 1;
  at = endOfDigits(bytes, exponent, end);
  return at > exponent ? at : INVALID;
}

export function isIntegerSuffix(byte: number): boolean {
  return byte === LOWER_I || byte === LOWER_U;
}

/** INVALID if there is none. */
export function endOfBoolean(bytes: Buffer, start: number, end: number): number {
  let word = "";
  for (let at = start; at < end && word.length <= LONGEST_BOOLEAN; at++) {
    if (bytes[at] === COMMA || bytes[at] === SPACE || bytes[at] === CR) break;
    word += String.fromCharCode(bytes[at]);
  }
  return BOOLEANS.has(word) ? start + word.length : INVALID;
}
