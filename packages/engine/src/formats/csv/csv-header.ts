import type { Field } from "../../columns/field.ts";
import { InputError } from "../../errors.ts";
import { COMMA, PIPE, QUOTE, SEMICOLON, TAB } from "../bytes/ascii.ts";
import { decodeText, quoted } from "../bytes/text.ts";
import { FieldNames, isRequired } from "../names.ts";
import type { Target } from "../request.ts";
import { BAD_QUOTES, CsvSplitter, INCOMPLETE } from "./csv-splitter.ts";

export const DELIMITERS = [COMMA, SEMICOLON, TAB, PIPE];
const MAX_COLUMNS = 100_000;

/** A line read as a header. */
export interface Header {
  readonly delimiter: number;
  readonly names: readonly string[];
  /** For each field, its place among the names, or −1. */
  readonly slots: Int32Array;
  readonly matches: number;
  /** The required fields that it lacks. */
  readonly missing: readonly Field[];
  /** Whether it has spaces around its names, which makes them layout rather than data. */
  readonly padded: boolean;
  readonly end: number;
  readonly lineBreaks: number;
}

/** Reads the line at `start` with the delimiter that finds the most fields in it. Null if its quotes are broken. */
export function readHeader(
  bytes: Buffer,
  start: number,
  final: boolean,
  target: Target,
): Header | typeof INCOMPLETE | null {
  const fieldNames = new FieldNames(target.fields.map(({ name }) => name));
  let best: Header | null = null;
  for (const delimiter of target.options.format === "tsv" ? [TAB] : DELIMITERS) {
    const splitter = new CsvSplitter(delimiter, MAX_COLUMNS, false);
    const end = splitter.split(bytes, start, bytes.length, final);
    if (end === INCOMPLETE) return INCOMPLETE;
    if (end === BAD_QUOTES) continue;
    const { starts, ends } = splitter.cells;
    const names = Array.from({ length: Math.min(splitter.count, MAX_COLUMNS) }, (_, at) =>
      decodeText(bytes, starts[at], ends[at]).replaceAll('""', '"'),
    );
    const slots = new Int32Array(target.fields.length).fill(-1);
    names.forEach((name, at) => {
      const field = fieldNames.indexOf(name);
      if (field >= 0 && (slots[field] < 0 || name === target.fields[field].name)) slots[field] = at;
    });
    const matches = slots.filter((slot) => slot >= 0).length;
    if (best && (matches - best.matches || names.length - best.names.length) <= 0) continue;
    const missing = target.fields.filter((field, at) => slots[at] < 0 && isRequired(field));
    const padded = names.some((name, at) => name !== name.trim() && bytes[starts[at] - 1] !== QUOTE);
    best = { delimiter, names, slots, matches, missing, padded, end, lineBreaks: splitter.lineBreaks };
  }
  return best;
}

/** Throws if two columns have an equal claim to a field. */
export function checkDistinct({ names, slots }: Header, target: Target): void {
  const fieldNames = new FieldNames(target.fields.map(({ name }) => name));
  names.forEach((name, at) => {
    const field = fieldNames.indexOf(name);
    if (field < 0 || slots[field] === at) return;
    const wanted = target.fields[field].name;
    if (names[slots[field]] === wanted && name !== wanted) return;
    throw new InputError(
      `${target.label} has two columns for "${wanted}": ${quoted(names[slots[field]])} and ${quoted(name)}. Rename one.`,
    );
  });
}
