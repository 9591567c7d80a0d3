import type { ReadRecords } from "@millrace/shared";
import type { Field } from "../../columns/field.ts";
import { valueAt } from "../../columns/rows.ts";
import { cellText } from "../output/cell-text.ts";
import type { DecodedChunk } from "../request.ts";

const MAX_ROWS = 20;
const MAX_REJECTIONS = 5;

export function noRecords(): ReadRecords {
  return { rows: [], rejections: [] };
}

/** Adds from a chunk as long as there is room. */
export function addRecords(first: ReadRecords, fields: readonly Field[], { rows, rejected }: DecodedChunk): void {
  for (let row = 0; row < rows.length && first.rows.length < MAX_ROWS; row++)
    first.rows.push(fields.map((field, at) => cellText(field, valueAt(field.type, rows.columns[at], row))));
  const fitting = rejected.slice(0, MAX_REJECTIONS - first.rejections.length);
  first.rejections.push(...fitting.map(({ line, field, cause }) => ({ line, column: field, cause })));
}
