import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "libsql";
import pg from "pg";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { ThrowawayPostgres } from "../../../../apps/server/dist/bench/invocation/throwaway-postgres.js";
import { compile, jobOf, observe, range } from "../support/run-job.ts";

/** Declares the stream `events`, which `numbered` fills. */
export const EVENTS = 'const events = j.stream("events", { n: t.int }, { time: "n" });';
export const numbered = (count) => range(count, (n) => ({ n }));

/** Starts a job whose body has `events` and `sleep`. */
export async function start(body, events, options = {}) {
  const source = jobOf(`${EVENTS} const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));\n${body}`);
  const started = observe(await compile(source), {
    ...options,
    inputs: { events: typeof events === "number" ? numbered(events) : events },
    settings: { strategy: "serial", ...options.settings },
  });
  return { ...started, result: started.result.then((result) => ({ ...result, record: result.run.invocations()[0] })) };
}

export const run = async (body, events, options) => (await start(body, events, options)).result;

/** An object that the job's code reaches as `probe`, since it runs in this process. */
export function probe(members) {
  onTestFinished(() => void delete globalThis.probe);
  return (globalThis.probe = members);
}

/** A real PostgreSQL and a SQLite file for the tests of one file, each with a way to look into it from outside. */
export function useDatabases() {
  const postgres = {
    server: null,
    url: () => postgres.server.url(),
    async query(text) {
      const client = new pg.Client(postgres.url());
      await client.connect();
      return (await client.query({ text, rowMode: "array" }).finally(() => client.end())).rows;
    },
    /** An expression that takes about `ms` milliseconds. */
    delay: (ms) => `CAST(pg_sleep(${ms} / 1000.0) AS TEXT)`,
  };
  const sqlite = {
    folder: null,
    path: () => join(sqlite.folder, "test.db"),
    url: () => `sqlite:${sqlite.path()}`,
    async query(text) {
      const database = new Sqlite(sqlite.path());
      const statement = database.prepare(text);
      const rows = statement.columns().length > 0 ? statement.raw().all() : statement.run();
      database.close();
      return rows;
    },
    delay: (ms) =>
      `(WITH RECURSIVE c (k) AS (SELECT 0 UNION ALL SELECT k + 1 FROM c WHERE k < ${ms} * 3000) SELECT count(*) FROM c)`,
  };
  beforeAll(async () => {
    sqlite.folder = mkdtempSync(join(tmpdir(), "millrace-test-"));
    postgres.server = await ThrowawayPostgres.create();
  });
  afterAll(async () => {
    rmSync(sqlite.folder, { recursive: true });
    await postgres.server?.remove();
  });
  return {
    postgres,
    sqlite,
    both: [
      { name: "PostgreSQL", ...postgres },
      { name: "SQLite", ...sqlite },
    ],
  };
}

/**
 * A loopback proxy for one test. `onReply(bytes)` decides what becomes of the server's bytes: "pass", "cut" the
 * connection, or "mute" it from then on.
 */
export async function faultyProxy(server, onReply) {
  const sockets = new Set();
  const proxy = createServer((client) => {
    const upstream = connect(server.port, "127.0.0.1");
    let verdict = "pass";
    for (const socket of [client, upstream]) {
      sockets.add(socket.setNoDelay());
      socket.on("error", () => {}).on("close", () => [client, upstream].forEach((each) => each.destroy()));
    }
    client.pipe(upstream);
    upstream.on("data", (bytes) => {
      if (verdict === "pass") verdict = onReply(bytes);
      if (verdict === "pass") client.write(bytes);
      if (verdict === "cut") client.destroy();
    });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.url(proxy.address().port);
}
