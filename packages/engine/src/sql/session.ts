import type { DuckDBConnection, DuckDBInstance } from "@duckdb/node-api";
import type { SqlResult, SqlTable } from "@millrace/shared";
import { performance } from "node:perf_hooks";
import { openDuckDb } from "../duckdb/open.ts";
import { quotePath, quoteText } from "../duckdb/quote.ts";
import { messageOf, UsageError } from "../errors.ts";
import { readCut } from "../runtime/cuts/cut-file.ts";
import type { Cut, Wanted } from "../runtime/cuts/cut.ts";
import type { SqlTask } from "./protocol.ts";
import { readResult } from "./read-result.ts";
import { Sources } from "./sources.ts";
import { inspectStatement } from "./statement.ts";

const NO_JOB: Cut = { batch: null, isAligned: true, tables: [], archives: [] };

type AskForCut = (wanted: Wanted) => Promise<Cut>;

/** The database of one query. It is given what the query names, and then locked away from everything else. */
export class Session {
  private sources: Sources | null = null;

  private constructor(
    private readonly database: DuckDBInstance,
    private readonly connection: DuckDBConnection,
  ) {}

  static async open(): Promise<Session> {
    // Each file is read once, so a cache of them would only cost a copy.
    const database = await openDuckDb({ allow_persistent_secrets: "false", enable_external_file_cache: "false" });
    const connection = await database.connect();
    await connection.run("SET TimeZone = 'UTC'");
    return new Session(database, connection);
  }

  async perform(task: SqlTask, askForCut: AskForCut): Promise<SqlResult | SqlTable[]> {
    const { connection } = this;
    const { sql, limits } = task;
    const startedAtMs = performance.now();
    await connection.run(`SET memory_limit = '${limits.memoryLimitBytes} bytes'`);
    if (sql === null)
      return (this.sources = new Sources(connection, await cutOf(task, [], askForCut), task.archives)).list();

    const statement = await inspectStatement(connection, sql);
    const names = [...new Set(statement.references.map(({ name }) => name.toLowerCase()))];
    const wanted = statement.listsTables ? "all" : names;
    const cut = await cutOf(task, wanted, askForCut);
    this.sources = new Sources(connection, cut, task.archives);
    await this.lock(await this.sources.load(statement));
    const hasLaterAggregates = await this.sources.hasLaterAggregates();
    const result = await readResult(connection, sql, limits).catch((error: unknown) => {
      throw new UsageError(messageOf(error));
    });
    const isAlone = wanted !== "all" && names.length < 2;
    const isAligned = isAlone || (cut.isAligned && !hasLaterAggregates);
    return { ...result, batch: cut.batch, isAligned, durationMs: performance.now() - startedAtMs };
  }

  async close(): Promise<void> {
    this.connection.closeSync();
    this.database.closeSync();
    await this.sources?.release();
  }

  private async lock(files: readonly string[]): Promise<void> {
    // A path is checked both as a pattern and as what the pattern finds.
    const paths = new Set(files.flatMap((path) => [quoteText(path), quotePath(path)]));
    await this.connection.run(
      `SET allowed_paths = [${[...paths].join(", ")}]::VARCHAR[];
       SET enable_external_access = false;
       SET lock_configuration = true`,
    );
  }
}

async function cutOf({ state }: SqlTask, wanted: Wanted, askForCut: AskForCut): Promise<Cut> {
  if (state === null) return NO_JOB;
  if (state === "running") return askForCut(wanted);
  if ("cutFile" in state) return readCut(state.cutFile);
  const { readSnapshotCut } = await import("../runtime/cuts/snapshot-cut.ts");
  return readSnapshotCut(state.dataDir);
}
