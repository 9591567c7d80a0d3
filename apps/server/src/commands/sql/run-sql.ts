import { messageOf, parseDuration, SqlEngine, sqlResultLines, UsageError, type SqlSource } from "@millrace/engine";
import {
  DEFAULT_SQL_LIMITS,
  HIGHEST_SQL_LIMITS,
  type SqlLimits,
  type SqlResult,
  type SqlTable,
} from "@millrace/shared";
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { inBlocks } from "../../downloads/in-blocks.ts";
import { systemCodeOf } from "../../system-error.ts";
import { EXIT } from "../exit-status.ts";
import { RemoteSql } from "./remote-sql.ts";
import { tableLines } from "./table-lines.ts";

export interface SqlFlags {
  dataDir?: string;
  archive?: string[];
  server?: string;
  job?: string;
  run?: number;
  outputFormat: "table" | "jsonl" | "csv";
  timeLimit?: string;
  maxMemory?: number;
  maxRows?: number;
}

export interface SqlTarget {
  query(sql: string, limits: Partial<SqlLimits>): Promise<SqlResult>;
  tables(): Promise<SqlTable[]>;
}

export async function runSql(query: string | undefined, flags: SqlFlags): Promise<void> {
  const { outputFormat: format, server, job, run } = flags;
  if (job !== undefined && server === undefined) throw new UsageError("--job needs --server");
  if (run !== undefined && job === undefined) throw new UsageError("--run needs --job");
  const limits = limitsOf(flags);
  const target = server === undefined ? localTarget(flags) : new RemoteSql(server, job, run);
  const result =
    query === undefined
      ? listing(await target.tables())
      : await target.query(query === "-" ? await text(process.stdin) : query, limits);
  try {
    const lines = format === "table" ? tableLines(result) : sqlResultLines(result, format);
    await pipeline(inBlocks(lines), process.stdout, { end: false });
  } catch (error) {
    if (systemCodeOf(error) !== "EPIPE") throw error;
    process.exitCode = EXIT.SIGPIPE;
  }
  if (!result.isAligned)
    process.stderr.write("note: the job's tables, relations and archives may stand at different instants\n");
  if (result.truncation === null) return;
  process.stderr.write(`warning: ${result.truncation}\n`);
  process.exitCode = EXIT.problems;
}

function limitsOf({ timeLimit, maxMemory, maxRows, outputFormat }: SqlFlags): Partial<SqlLimits> {
  const usual = outputFormat === "table" ? DEFAULT_SQL_LIMITS : HIGHEST_SQL_LIMITS;
  try {
    const timeLimitMs = timeLimit === undefined ? undefined : parseDuration(timeLimit);
    return { timeLimitMs, memoryLimitBytes: maxMemory, maxRows: maxRows ?? usual.maxRows };
  } catch (error) {
    throw new UsageError(`--time-limit: ${messageOf(error)}`);
  }
}

function localTarget({ dataDir, archive = [] }: SqlFlags): SqlTarget {
  if (dataDir === undefined && archive.length === 0)
    throw new UsageError("Say what to query, with --data-dir, --archive or --server");
  const archives = archive.map((given) => {
    const at = existsSync(given) ? -1 : given.indexOf("=");
    const folder = given.slice(at + 1);
    if (!existsSync(folder)) throw new UsageError(`There is no archive at ${folder}`);
    return { name: at > 0 ? given.slice(0, at) : basename(resolve(folder)), folder };
  });
  const source: SqlSource = { job: dataDir === undefined ? undefined : { dataDir }, archives };
  const engine = new SqlEngine();
  return { query: (sql, limits) => engine.query(source, sql, limits), tables: () => engine.tables(source) };
}

function listing(tables: readonly SqlTable[]): SqlResult {
  return {
    columns: ["name", "kind", "column", "type"].map((name) => ({ name, type: "VARCHAR", form: "text" })),
    rows: tables.flatMap(({ name, kind, columns }) => columns.map((column) => [name, kind, column.name, column.type])),
    truncation: null,
    batch: null,
    isAligned: true,
    durationMs: 0,
  };
}
