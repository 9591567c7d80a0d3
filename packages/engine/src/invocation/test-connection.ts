import { performance } from "node:perf_hooks";
import { databaseUrlProblem, sqlitePathOf } from "@millrace/shared";
import { messageOf } from "../errors.ts";

/** Neither form holds the password. */
export type ConnectionTest = { ok: true; version: string; roundTripMs: number } | { ok: false; message: string };

/** Connects to a database, asks for its version and disconnects. It never rejects. */
export async function testConnection(url: string, timeoutMs = 5000): Promise<ConnectionTest> {
  const problem = databaseUrlProblem(url);
  if (problem !== null) return { ok: false, message: problem };
  if (sqlitePathOf(url) !== null) return { ok: false, message: "Only a PostgreSQL connection can be tested" };
  const { Client } = await import("pg");
  let client: InstanceType<typeof Client> | undefined;
  try {
    client = new Client({ connectionString: url, connectionTimeoutMillis: timeoutMs, query_timeout: timeoutMs });
    await client.on("error", () => {}).connect();
    const startMs = performance.now();
    const { rows } = await client.query<{ server_version: string }>("SHOW server_version");
    return { ok: true, version: `PostgreSQL ${rows[0].server_version}`, roundTripMs: performance.now() - startMs };
  } catch (error) {
    return { ok: false, message: messageOf(error) };
  } finally {
    await client?.end();
  }
}
