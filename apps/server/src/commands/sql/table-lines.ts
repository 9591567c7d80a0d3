interface Table {
  columns: readonly { name: string; form?: string }[];
  rows: readonly (readonly (string | null)[])[];
}

/** A longer cell sticks out, rather than widening every row. */
const WIDEST_COLUMN = 60;

/** A result in aligned columns, for a terminal. */
export function* tableLines({ columns, rows }: Table): Iterable<string> {
  const lines = [columns.map(({ name }) => name), ...rows].map((row) => row.map(printable));
  const widths = columns.map((_, at) =>
    lines.reduce((widest, line) => Math.max(widest, Math.min(line[at].length, WIDEST_COLUMN)), 0),
  );
  lines.splice(
    1,
    0,
    widths.map((width) => "─".repeat(width)),
  );
  for (const line of lines) {
    const cells = line.map((cell, at) => cell[columns[at].form === "number" ? "padStart" : "padEnd"](widths[at]));
    yield `${cells.join("  ").trimEnd()}\n`;
  }
}

/** Control characters would break the layout, or command the terminal. */
export function printable(cell: string | null): string {
  const escape = (character: string): string =>
    ({ "\n": "\\n", "\r": "\\r", "\t": "\\t" })[character] ??
    `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return cell === null ? "NULL" : cell.replace(/\p{Cc}/gu, escape);
}
