/** Besides the comma, the separators that a reader might guess at. Outer white space is quoted so that it stays. */
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;
/** The signs that start a formula, in their full-width forms too, even after white space. */
const FORMULA = /^[\t\r\n]|^[\s\0]*[=+\-@＝＋－＠]/;

/** Text as a CSV field. Empty text is quoted, since an empty field is null. */
export function csvField(text: string): string {
  return text === "" || NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** As `csvField`, but what a spreadsheet would run as a formula gets an apostrophe before it. */
function spreadsheetField(text: string): string {
  // Where the separator is a semicolon, a spreadsheet ignores the quotes of all fields but the first and splits there.
  const guarded = text.replace(/([;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g, "$1'");
  return csvField(FORMULA.test(guarded) ? `'${guarded}` : guarded);
}

/** Numbers, booleans and timestamps are no text: a negative number must stay a number. */
export type CsvCell = { readonly value: string; readonly isText: boolean } | null;

/** A line of a CSV that is meant for a spreadsheet, with its line break. */
export function spreadsheetLine(cells: readonly CsvCell[]): string {
  const fields = cells.map((cell) => (cell === null ? "" : (cell.isText ? spreadsheetField : csvField)(cell.value)));
  return `${fields.join(",")}\r\n`;
}
