import { spreadsheetLine, type CsvCell } from "@millrace/engine";
import type { ColumnDescription, OutputDescription, TableDescription } from "@millrace/shared";
import { itemsOf, membersOf } from "./json-parts.ts";

/** How the JSON Lines of one download become CSV. */
export interface Sheet {
  header: string;
  lineOf(json: string): string;
}

type Column = Partial<ColumnDescription> & { name: string };

const PROBLEM_COLUMNS: Record<string, string[]> = {
  rejected: ["input", "file", "line", "field", "cause", "raw"],
  "far-future": ["input", "file", "line", "field", "cause", "raw"],
  late: ["input", "ts", "frontier", "event"],
  error: ["operator", "ts", "message", "location", "event"],
};
export const PROBLEM_KINDS = Object.keys(PROBLEM_COLUMNS);

/**
 * `versions` are the shapes that an output has had, the oldest first. A row is empty in the columns that it lacks.
 * `leading` are members of the line that come before `ts`.
 */
export function outputSheet(versions: readonly OutputDescription[], leading: string[] = []): Sheet {
  const byName = new Map(versions.flatMap(({ columns }) => columns.map((column) => [column.name, column] as const)));
  const columns = [...byName.values()];
  const before = [...leading, "ts"];
  const after = versions.some(({ isRelation }) => isRelation) ? ["diff"] : [];
  const taken = new Set(columns.map(({ name }) => name.trim().toLowerCase()));
  const free = (name: string): Column => (taken.has(name) ? free(`_${name}`) : { name });
  return sheetOf([...before.map(free), ...columns, ...after.map(free)], (line) => {
    const row = membersOf(line.get("row") ?? "{}");
    // The line that says where the file reached its bound has that text in place of its time.
    const own = (name: string): string | undefined => (name === "ts" && line.get("leftOut")) || line.get(name);
    return [...before.map(own), ...columns.map(({ name }) => row.get(name)), ...after.map(own)];
  });
}

export function tableSheet({ key, columns }: TableDescription): Sheet {
  return sheetOf([...key, ...columns], (line) => {
    const [keyJson, row] = [line.get("key") ?? "[]", membersOf(line.get("row") ?? "{}")];
    return [...(key.length === 1 ? [keyJson] : itemsOf(keyJson)), ...columns.map(({ name }) => row.get(name))];
  });
}

/** Of one kind of problem, or of all. */
export function problemSheet(kind?: string): Sheet {
  const names = kind ? PROBLEM_COLUMNS[kind] : ["kind", ...new Set(Object.values(PROBLEM_COLUMNS).flat())];
  const columns = names.map((name) => ({ name }));
  // The line that says where the file reached its bound has that text in its first cell.
  return sheetOf(columns, (line) => names.map((name, at) => (at === 0 && line.get("leftOut")) || line.get(name)));
}

function sheetOf(columns: Column[], valuesOf: (line: Map<string, string>) => (string | undefined)[]): Sheet {
  return {
    header: spreadsheetLine(columns.map(({ name }) => ({ value: name, isText: true }))),
    lineOf: (json) => spreadsheetLine(valuesOf(membersOf(json)).map((value, at) => cellOf(value, columns[at]))),
  };
}

function cellOf(json: string | undefined, { type = "" }: Column): CsvCell {
  if (json === undefined || json === "null") return null;
  // In a JSON column, the quotes tell "1" from 1.
  if (json.startsWith('"') && !type.startsWith("json")) return { value: JSON.parse(json) as string, isText: true };
  return { value: json, isText: /^["[{]/.test(json) };
}
