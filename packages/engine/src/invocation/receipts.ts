import { CallError } from "./call-error.ts";
import type { Cell, Reply } from "./database.ts";

/*
 * A receipt is a row of millrace_calls: a write's id, when the row may be deleted, and the write's reply as JSON.
 *
 *   {"version":1,"rowCount":1,"columns":["id","note"],"rows":[["7",null]]}
 *
 * Where PostgreSQL makes the JSON itself, each row is one text in its notation for records: "(7,)".
 */

export const RECEIPT_VERSION = 1;

/** A durable job's receipt expires at this time plus its call's number, so that only that job deletes it. */
export const NEVER_MS = 2 ** 52;

export const CREATE_RECEIPTS = [
  "CREATE TABLE IF NOT EXISTS millrace_calls (id TEXT PRIMARY KEY, expires_ms BIGINT NOT NULL, result TEXT NOT NULL)",
  "CREATE INDEX IF NOT EXISTS millrace_calls_expiry ON millrace_calls (expires_ms)",
];
export const INSERT_RECEIPT = "INSERT INTO millrace_calls (id, expires_ms, result)";
export const FIND_RECEIPT = "SELECT result FROM millrace_calls WHERE id =";

const RECORD_FIELD = /[(,](?:"((?:[^"\\]|""|\\.)*)"|([^,)]*))/gsy;

export function encodeReply(reply: Reply): string {
  return JSON.stringify({ version: RECEIPT_VERSION, ...reply });
}

export function decodeReply(text: string): Reply {
  const { version, rowCount, columns, rows } = JSON.parse(text) as {
    version: number;
    rowCount: number;
    columns?: string[] | null;
    rows?: (string | Cell[])[] | null;
  };
  if (version !== RECEIPT_VERSION) {
    throw new CallError("permanent", `the write's stored result has version ${version}, which needs a later Millrace`);
  }
  return {
    rowCount,
    columns: columns ?? [],
    rows: rows?.map((row) => (typeof row === "string" ? cellsOfRecord(row) : row)) ?? [],
  };
}

function cellsOfRecord(record: string): Cell[] {
  return Array.from(
    record.matchAll(RECORD_FIELD),
    ([, quoted, plain]) => quoted?.replace(/["\\](.)/gs, "$1") ?? (plain || null),
  );
}
