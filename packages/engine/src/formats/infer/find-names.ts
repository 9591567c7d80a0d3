import type { Format } from "@millrace/shared";
import { InputError } from "../../errors.ts";
import { endOfLine, HASH, skipSpace, TAB } from "../bytes/ascii.ts";
import { decodeText } from "../bytes/text.ts";
import { unescape } from "../cells.ts";
import { DELIMITERS } from "../csv/csv-header.ts";
import { CsvSplitter } from "../csv/csv-splitter.ts";
import { PointSplitter } from "../influx/point-splitter.ts";
import { findLayout, MAX_TITLE_LINES } from "../layout.ts";
import type { ReadOptions } from "../request.ts";
import type { Sample } from "./sample.ts";

export const MAX_COLUMNS = 1000;
/** Enough for the records to outnumber the title lines. */
const LINES_TO_COMPARE = 3 * MAX_TITLE_LINES;

/** Without declared columns to look for, only the shape of the lines tells the format. */
export function findFormat(sample: Sample, options: ReadOptions): Format {
  if (options.format) return options.format;
  const lines = firstLines(sample.bytes).filter((line) => line[0] !== HASH);
  const splitter = new PointSplitter([]);
  const points = lines.filter((line) => splitter.split(line, 0, line.length) >= 0);
  if (2 * points.length > lines.length) return "influx";
  const objects = lines.filter((line) => /^\[?\s*(\{\s*("|$)|$)/.test(line.toString("latin1", 0, 100)));
  const { format } = findLayout(sample.bytes, true, sample.target([], options)) ?? { format: "csv" };
  if (format === "json" || format === "jsonl") return format;
  return 2 * objects.length > lines.length ? "jsonl" : findHeader(sample, "csv").delimiter === TAB ? "tsv" : "csv";
}

/** The header is the first line that is as wide as most lines are, and is mostly filled. */
export function findHeader(sample: Sample, format: Format): { delimiter: number; names: string[] } {
  const tables = (format === "tsv" ? [TAB] : DELIMITERS).map((delimiter) => {
    const records = firstRecords(sample.bytes, delimiter);
    const wide = records.filter(({ length }) => length > 1);
    const width = 2 * wide.length < records.length ? 1 : mostFrequent(wide.map(({ length }) => length));
    // Records may end with a delimiter that the header lacks.
    const isOpenEnded = records.every((record) => record.length !== width || record[width - 1] === "");
    const fitting = records.filter(({ length }) => length === width || (isOpenEnded && length === width - 1));
    const mostFilled = Math.max(...fitting.map(filled));
    const names = fitting.find((record) => 2 * filled(record) > mostFilled) ?? [];
    // Decimal commas split a file with semicolons evenly too, but not its header.
    const hasWords = names.some((name) => /\p{L}/u.test(name)) && !names.some((name) => /^\d|[;\t]/.test(name));
    return { delimiter, names, score: width > 1 ? fitting.length + (hasWords ? LINES_TO_COMPARE : 0) : 0, width };
  });
  const [best] = tables.sort((a, b) => b.score - a.score || b.width - a.width);
  if (best.names.length === 0) throw new InputError(`${sample.label} has no header line`);
  return best;
}

function firstLines(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  for (let at = 0; (at = skipSpace(bytes, at, bytes.length)) < bytes.length && lines.length < LINES_TO_COMPARE;) {
    lines.push(bytes.subarray(at, (at = endOfLine(bytes, at))));
  }
  return lines;
}

function firstRecords(bytes: Buffer, delimiter: number): string[][] {
  const splitter = new CsvSplitter(delimiter, MAX_COLUMNS + 1, true);
  const records: string[][] = [];
  for (let at = 0; at < bytes.length && records.length < LINES_TO_COMPARE; at++) {
    const end = splitter.split(bytes, at, bytes.length, true);
    if (end >= 0 && splitter.filled > 0) {
      const { kinds, starts, ends } = splitter.cells;
      const textAt = (cell: number): string => unescape(kinds[cell], decodeText(bytes, starts[cell], ends[cell]));
      records.push(Array.from({ length: Math.min(splitter.count, MAX_COLUMNS + 1) }, (_, cell) => textAt(cell).trim()));
    }
    at = end >= 0 ? end : endOfLine(bytes, at);
  }
  return records;
}

function filled(record: readonly string[]): number {
  return record.filter((text) => text !== "").length;
}

function mostFrequent(widths: readonly number[]): number {
  const count = (width: number): number => widths.filter((other) => other === width).length;
  return [...new Set(widths)].sort((a, b) => count(b) - count(a))[0] ?? 1;
}
