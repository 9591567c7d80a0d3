import type { SqlResult } from "@millrace/shared";
import { spreadsheetLine } from "../formats/index.ts";
import { cellToJson, objectText } from "./cells.ts";

/** A result as JSON Lines, or as a CSV that is safe to open in a spreadsheet. Each line has its break. */
export function* sqlResultLines({ columns, rows }: SqlResult, format: "jsonl" | "csv"): Iterable<string> {
  if (format === "jsonl") {
    for (const row of rows)
      yield `${objectText(columns.map(({ name, form }, at) => [name, cellToJson(form, row[at])]))}\n`;
    return;
  }
  yield spreadsheetLine(columns.map(({ name }) => ({ value: name, isText: true })));
  const isText = columns.map(({ form }) => form === "text" || form === "json");
  for (const row of rows)
    yield spreadsheetLine(row.map((value, at) => (value === null ? null : { value, isText: isText[at] })));
}
