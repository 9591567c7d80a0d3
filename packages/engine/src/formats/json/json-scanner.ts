import { MAX_NESTING, NESTING_LIMIT } from "@millrace/shared/limits";
import { messageOf } from "../../errors.ts";
import { BACKSLASH, CLOSE_BRACE, CLOSE_BRACKET, COLON, COMMA, isSpace, LF, MINUS, NINE } from "../bytes/ascii.ts";
import { OPEN_BRACE, OPEN_BRACKET, PLUS, POINT, QUOTE, SPACE, ZERO } from "../bytes/ascii.ts";
import { JSON_BOOLEAN, JSON_ESCAPED, JSON_NESTED, JSON_NULL, JSON_NUMBER, JSON_STRING } from "../cells.ts";

/** What a scan returns for bytes that aren't JSON, or that end too soon. */
export const INVALID = -1;

const SHORT_ESCAPES = new Set(Buffer.from('"\\/bfnrt'));
const UNICODE_ESCAPE = /^u[0-9a-fA-F]{4}$/;
const WORDS = ["true", "false", "null"];
const LOWER_E = 0x65;
const LOWER_CASE_BIT = 0x20;

/** Checks JSON in bytes without building values. Each method returns the place after what it scanned, or INVALID. */
export class JsonScanner {
  /** The cell kind of the last value. */
  kind = JSON_NULL;
  /** Counts the line breaks passed. */
  lineBreaks = 0;
  tooDeep = false;

  space(bytes: Buffer, at: number, end: number): number {
    for (; at < end && bytes[at] <= SPACE && isSpace(bytes[at]); at++) if (bytes[at] === LF) this.lineBreaks++;
    return at;
  }

  value(bytes: Buffer, at: number, end: number, depth: number): number {
    if (at >= end) return INVALID;
    const first = bytes[at];
    if (first === QUOTE) return this.string(bytes, at, end);
    if (first === MINUS || (first >= ZERO && first <= NINE)) return this.number(bytes, at, end);
    if (first === OPEN_BRACE || first === OPEN_BRACKET) return this.nested(bytes, at, end, depth);
    return this.word(bytes, at, end);
  }

  /** `at` is the opening quote. */
  string(bytes: Buffer, at: number, end: number): number {
    this.kind = JSON_STRING;
    for (at++; at < end; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) return at + 1;
      if (byte < SPACE) return INVALID;
      if (byte !== BACKSLASH) continue;
      this.kind = JSON_ESCAPED;
      at++;
      if (!SHORT_ESCAPES.has(bytes[at]) && !UNICODE_ESCAPE.test(bytes.toString("latin1", at, at + 5))) return INVALID;
    }
    return INVALID;
  }

  /** The colon after a member's name, and the space around it. */
  colon(bytes: Buffer, at: number, end: number): number {
    at = this.space(bytes, at, end);
    return at < end && bytes[at] === COLON ? this.space(bytes, at + 1, end) : INVALID;
  }

  private number(bytes: Buffer, at: number, end: number): number {
    this.kind = JSON_NUMBER;
    if (bytes[at] === MINUS) at++;
    at = at < end && bytes[at] === ZERO ? at + 1 : digits(bytes, at, end);
    if (at !== INVALID && at < end && bytes[at] === POINT) at = digits(bytes, at + 1, end);
    if (at === INVALID || at === end || (bytes[at] | LOWER_CASE_BIT) !== LOWER_E) return at;
    return digits(bytes, bytes[at + 1] === PLUS || bytes[at + 1] === MINUS ? at + 2 : at + 1, end);
  }

  private word(bytes: Buffer, at: number, end: number): number {
    for (const word of WORDS) {
      let same = 0;
      while (same < word.length && at + same < end && bytes[at + same] === word.charCodeAt(same)) same++;
      if (same < word.length) continue;
      this.kind = word === "null" ? JSON_NULL : JSON_BOOLEAN;
      return at + same;
    }
    return INVALID;
  }

  private nested(bytes: Buffer, at: number, end: number, depth: number): number {
    if (depth >= MAX_NESTING) {
      this.tooDeep = true;
      return INVALID;
    }
    const close = bytes[at] === OPEN_BRACE ? CLOSE_BRACE : CLOSE_BRACKET;
    at = this.space(bytes, at + 1, end);
    let more = at < end && bytes[at] !== close;
    while (more) {
      if (close === CLOSE_BRACE) {
        if (bytes[at] !== QUOTE || (at = this.string(bytes, at, end)) === INVALID) return INVALID;
        if ((at = this.colon(bytes, at, end)) === INVALID) return INVALID;
      }
      if ((at = this.value(bytes, at, end, depth + 1)) === INVALID) return INVALID;
      at = this.space(bytes, at, end);
      more = at < end && bytes[at] === COMMA;
      if (more) at = this.space(bytes, at + 1, end);
    }
    this.kind = JSON_NESTED;
    return at < end && bytes[at] === close ? at + 1 : INVALID;
  }
}

/** The cause for text that the scanner has just refused, as a value or as a record. */
export function whyNotJson(scanner: JsonScanner, text: string): string {
  if (scanner.tooDeep) return `it is nested deeper than the limit of ${NESTING_LIMIT}`;
  try {
    JSON.parse(text);
    return "it is not a JSON object";
  } catch (error) {
    return `it is not valid JSON: ${messageOf(error).replace(/\s+/g, " ")}`;
  }
}

/** One or more digits. */
function digits(bytes: Buffer, from: number, end: number): number {
  let at = from;
  while (at < end && bytes[at] >= ZERO && bytes[at] <= NINE) at++;
  return at > from ? at : INVALID;
}
