import type { ColumnDescription, StreamDescription, TableDescription } from "@millrace/shared";

/** Where the requests go. Without a secret, a line takes its token from the environment. */
export interface CurlTarget {
  /** It ends with a slash. */
  serverUrl: string;
  jobName: string;
  secret?: string;
}

export function postLine(target: CurlTarget, { name, columns, timeColumn }: StreamDescription): string {
  const members = columns
    .filter((column) => column.name !== timeColumn)
    .map((column) => `${JSON.stringify(column.name)}:${sampleOf(column)}`);
  const parts = [
    `curl ${urlOf(target, ["streams", name])}`,
    authorization(target, "INGEST_TOKEN"),
    "-H 'Content-Type: application/json'",
    `-d ${quoted(`{${members.join(",")}}`)}`,
  ];
  return parts.join(" \\\n  ");
}

export function lookupLine(target: CurlTarget, { name, key }: TableDescription): string {
  const parts = key.map((column) => String(JSON.parse(sampleOf(column))));
  return `curl ${urlOf(target, ["tables", name, ...parts])} \\\n  ${authorization(target, "READ_TOKEN")}`;
}

function urlOf({ serverUrl, jobName }: CurlTarget, segments: string[]): string {
  return quoted(serverUrl + ["jobs", ...[jobName, ...segments].map(encodeURIComponent)].join("/"));
}

function authorization({ secret }: CurlTarget, variable: string): string {
  return `-H "Authorization: Bearer ${secret ?? `$${variable}`}"`;
}

/** For a POSIX shell. */
export function quoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A value of the column's type, as JSON. */
function sampleOf({ name, type }: ColumnDescription): string {
  const firstChoice = /^enum\(("(?:[^"\\]|\\.)*")/.exec(type)?.[1];
  if (firstChoice) return firstChoice;
  if (type.startsWith("text")) return JSON.stringify(`${name}-1`);
  if (type.startsWith("bool")) return "true";
  if (type.startsWith("timestamp")) return '"2025-01-01T00:00:00Z"';
  if (type.startsWith("list")) return "[]";
  return type.startsWith("json") || type.startsWith("{") ? "{}" : "1";
}
