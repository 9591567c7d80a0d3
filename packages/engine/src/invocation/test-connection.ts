import { performance } from "node:perf_hooks";
import { databaseUrlProblem, sqlitePathOf } from "@millrace/shared";
import type { CallError } from "./call-error.ts";

/** Neither form holds the password. */
export type ConnectionTest = { ok: true; version: string; roundTripMs: number } | { ok: false; message: string };

/** Connects to PostgreSQL as a run would, asks for its version and disconnects. It never rejects. */
export async function testConnection(url: string, timeoutMs = 5000): Promise<ConnectionTest> {
  const problem = databaseUrlProblem(url);
  if (problem !== null) return { ok: false, message: problem };
  if (sqlitePathOf(url) !== null) return { ok: false, message: "Only a PostgreSQL connection can be tested" };
  const { ConnectionPool } = await import("./postgres/pool.ts");
  const pool = new ConnectionPool(url, 1);
  try {
    const { results, sentAtMs } = await pool.use(timeoutMs, (connection) =>
      connection.send([{ text: "SHOW server_version" }], timeoutMs),
    );
    return { ok: true, version: `PostgreSQL ${results[0].rows[0][0]}`, roundTripMs: performance.now() - sentAtMs };
  } catch (error) {
    return { ok: false, message: (error as CallError).message.replace(/^can't/, "Can't") };
  } finally {
    pool.close();
  }
}
