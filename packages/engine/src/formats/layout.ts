import { InputError } from "../errors.ts";
import { CLOSE_BRACE, CLOSE_BRACKET, CR, endOfLine, LF, OPEN_BRACE, OPEN_BRACKET } from "./bytes/ascii.ts";
import { QUOTE, skipSpace } from "./bytes/ascii.ts";
import { checkDistinct, readHeader, type Header } from "./csv/csv-header.ts";
import { INCOMPLETE } from "./csv/csv-splitter.ts";
import { isPoint } from "./influx/is-point.ts";
import { missingColumns } from "./names.ts";
import { startsAsParquet } from "./parquet/signature.ts";
import type { Target } from "./request.ts";

/** How many lines that aren't blank may stand above the header. */
export const MAX_TITLE_LINES = 100;
/** How far to look for the signs of JSON. */
const OPENING_BYTES = 1024;
const FIRST_LINE_BYTES = 16 * 1024;
const JSON_NAME = /\.json(\.gz)?$/i;

export type Layout =
  | { readonly format: "jsonl" | "json" | "influx" }
  /** `line` is the one on which the header ends. */
  | { readonly format: "csv"; readonly header: Header; readonly line: number };

/** Tells the format from the start of an input, and finds the header if it has one. Null if that takes more bytes. */
export function findLayout(bytes: Buffer, final: boolean, target: Target): Layout | null {
  if (startsAsParquet(bytes))
    throw new InputError(
      `${target.label} is Parquet, which can't be piped, followed or gzipped. Give it as a plain file.`,
    );
  const { format } = target.options;
  if (format === "jsonl" || format === "json" || format === "influx") return { format };
  const first = skipSpace(bytes, 0, bytes.length);
  if (first === bytes.length) return final ? { format: "jsonl" } : null;
  if (format === undefined && (bytes[first] === OPEN_BRACKET || bytes[first] === OPEN_BRACE)) {
    const second = skipSpace(bytes, first + 1, bytes.length);
    if (second === bytes.length) return final ? { format: "json" } : null;
    if (bytes[first] === OPEN_BRACKET) {
      if (opensRecords(bytes, second) || JSON_NAME.test(target.label)) return { format: "json" };
    } else if (endOfLine(bytes, first) < second) return { format: "json" };
    else if (bytes[second] === QUOTE || bytes[second] === CLOSE_BRACE) return layoutOfObjects(bytes, first, final);
  }
  return findHeader(bytes, final, target);
}

/** JSON Lines, unless the first object's line ends within it, in a comma, or in a CR alone. */
function layoutOfObjects(bytes: Buffer, first: number, final: boolean): Layout | null {
  const opening = bytes.subarray(first, first + FIRST_LINE_BYTES);
  const end = endOfLine(opening, 0);
  const isWhole = opening[end] === LF || end + 1 < opening.length;
  if (!isWhole) return final || opening.length === FIRST_LINE_BYTES ? { format: "jsonl" } : null;
  const goesOn = /[,[{]$/.test(opening.toString("latin1", 0, end).trimEnd());
  return { format: goesOn || (opening[end] === CR && opening[end + 1] !== LF) ? "json" : "jsonl" };
}

/** Tells an array from a title such as "[Draft]", even if its first item is no object. */
function opensRecords(bytes: Buffer, at: number): boolean {
  if (bytes[at] === OPEN_BRACE || bytes[at] === CLOSE_BRACKET) return true;
  return /^[^\]{]*,\s*\{/.test(bytes.toString("latin1", at, at + OPENING_BYTES));
}

function findHeader(bytes: Buffer, final: boolean, target: Target): Layout | null {
  let best: Header | null = null;
  let line = 1;
  let titles = 0;
  for (let at = 0; titles <= MAX_TITLE_LINES;) {
    if (at === bytes.length) {
      if (final) break;
      return null;
    }
    if (bytes[at] === LF || bytes[at] === CR) {
      if (bytes[at] === CR || bytes[at - 1] !== CR) line++;
      at++;
      continue;
    }
    // JSON below a line that isn't JSON.
    const opening = target.options.format === undefined ? bytes.toString("latin1", at, at + OPENING_BYTES) : "";
    if (/^\{\s*"/.test(opening)) return { format: "jsonl" };
    if (/^\[\s*\{/.test(opening)) return { format: "json" };
    if (/^[[{]\s*$/.test(opening) && opening.length < OPENING_BYTES && !final) return null;

    const end = endOfLine(bytes, at);
    if (end === bytes.length && !final) return null;
    if (target.options.format === undefined && isPoint(bytes.subarray(at, end), target)) return { format: "influx" };
    const header = readHeader(bytes, at, final, target);
    if (header === INCOMPLETE) return null;
    if (skipSpace(bytes, at, end) < end) titles++;
    at = end;
    if (header === null || header.names.every((name) => name.trim() === "")) continue;
    if (header.missing.length === 0 && (header.matches > 0 || target.fields.length === 0)) {
      checkDistinct(header, target);
      return { format: "csv", header, line: line + header.lineBreaks };
    }
    if (best === null || header.matches > best.matches) best = header;
    // No title looks this much like the header, and live input shouldn't have to go on before the error shows.
    if (header.matches >= 2 && header.matches >= header.missing.length) break;
  }
  if (best === null)
    throw new InputError(`${target.label} has no header line. If it is JSON or line protocol, give --format.`);
  throw missingColumns(target, best.missing.length > 0 ? best.missing : target.fields, best.names);
}
