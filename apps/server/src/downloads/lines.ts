import { createReadStream, statSync } from "node:fs";
import type { Sheet } from "./sheets.ts";

/** Tells a spreadsheet that the file is UTF-8. */
export const BYTE_ORDER_MARK = "\ufeff";

/**
 * The whole lines that a file has now, some at a time, without their line breaks. A running job may be adding more.
 * Only a line feed ends a line: text may hold U+2028, at which `readline` would split.
 */
export async function* linesOf(path: string): AsyncIterable<string[]> {
  const { size } = statSync(path);
  if (size === 0) return;
  let rest = "";
  for await (const text of createReadStream(path, { encoding: "utf8", end: size - 1 }) as AsyncIterable<string>) {
    const lines = text.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield lines;
  }
}

/** The lines whose first member has this value, and the one that says that the file was cut. */
export async function* only(member: string, value: string, source: AsyncIterable<string[]>): AsyncIterable<string[]> {
  const opening = `{"${member}":${JSON.stringify(value)},`;
  for await (const lines of source)
    yield lines.filter((line) => line.startsWith(opening) || line.startsWith('{"leftOut":'));
}

/** As CSV if there is a sheet, and else as JSON Lines. */
export async function* textOf(source: AsyncIterable<string[]>, sheet: Sheet | null): AsyncIterable<string> {
  if (sheet) yield BYTE_ORDER_MARK + sheet.header;
  for await (const lines of source) {
    if (lines.length > 0) yield sheet ? lines.map((line) => sheet.lineOf(line)).join("") : `${lines.join("\n")}\n`;
  }
}
