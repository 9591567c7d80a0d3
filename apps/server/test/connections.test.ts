import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ThrowawayPostgres } from "../src/bench/invocation/throwaway-postgres.ts";
import { eventually, serve } from "./harness.ts";

/** Prints its process's command line and environment, and asks the database who is calling. */
const WHO_AM_I = `import { job, t } from "millrace";
console.log(process.argv, process.execArgv, process.env);
export default job("who", (j) => {
  j.prepareDatabase(\`DO $$ BEGIN CREATE ROLE "odd user" LOGIN PASSWORD ' p@ss/%41?é#&';
    EXCEPTION WHEN duplicate_object THEN NULL; END $$\`);
  j.stream("in", { n: t.int })
    .generator("count", { events: 3 }, (draw) => ({ n: draw.index }))
    .invoke("ask", { sql: "SELECT current_user AS who", row: { who: t.text } })
    .output("out");
});`;

let postgres, server, api, login;
beforeAll(async () => {
  [postgres, server] = await Promise.all([ThrowawayPostgres.create(), serve()]);
  api = server.api;
  login = { host: "127.0.0.1", port: postgres.port, database: "postgres", user: "millrace" };
});
afterAll(() => postgres.remove());

/** The files of the data directory that hold a text. */
function filesWith(text) {
  const dir = join(server.cwd, ".millrace");
  const paths = readdirSync(dir, { recursive: true }).map((name) => join(dir, name));
  return paths.filter((path) => statSync(path).isFile() && readFileSync(path).includes(text));
}

test("a run uses a saved connection, whose password is nowhere but in the owner's catalog", async () => {
  const { password } = postgres;
  const events = await server.subscribe();
  const saved = await api.connections.create.mutate({ name: "main", ...login, password });
  expect(saved).toEqual({ id: saved.id, name: "main", kind: "postgres", ...login, tls: "off", hasPassword: true });
  const tested = await api.connections.test.mutate(saved);
  expect(tested).toMatchObject({ ok: true, version: expect.stringMatching(/^PostgreSQL \d+/) });

  const database = { kind: "connection", connectionId: saved.id };
  const run = await server.runEnded(await server.start(WHO_AM_I, { database }));
  expect(run).toMatchObject({ status: "finished", connection: saved, setup: { database } });
  const output = await api.runs.output.query({ id: run.id, output: "out" });
  expect(output.rows.map(({ cells }) => cells.slice(0, 2))).toEqual([0, 1, 2].map((n) => [`${n}`, "millrace"]));
  const latest = await api.history.latest.query({ runId: run.id });
  expect(latest.invocations).toMatchObject([{ operator: "ask", target: "postgresql", calls: 3, failed: 0 }]);
  expect(await server.download(run.downloads.log)).toContain("run-process.js");

  const odd = await api.connections.test.mutate({ ...login, user: "odd user", password: " p@ss/%41?é#&" });
  expect(odd.ok).toBe(true);

  await api.connections.update.mutate({ ...saved, database: "no such+db" });
  const failed = await server.runEnded(await api.runs.start.mutate({ jobId: run.jobId, database }));
  expect(failed.failure.message).toContain('database "no such+db" does not exist');

  const said = [tested, run, failed, latest, events, await api.connections.list.query(), server.printed];
  expect(JSON.stringify(said)).not.toContain(password);
  expect(filesWith(password).map((path) => [path.split("/").at(-1), statSync(path).mode & 0o777])).toEqual([
    ["catalog.db", 0o600],
  ]);

  await api.connections.delete.mutate({ id: saved.id });
  expect(filesWith(password)).toEqual([]);
  expect((await api.runs.get.query({ id: run.id })).connection).toBeNull();
  await expect(api.runs.start.mutate({ jobId: run.jobId, database })).rejects.toThrow("There is no connection");
  await eventually(() => expect(events).toContainEqual({ kind: "connections" }));
});

test("a saved password goes to no other host or port until it is typed again", async () => {
  let visits = 0;
  const other = createServer((socket) => (visits++, socket.destroy())).listen(0, "127.0.0.1");
  await once(other, "listening");
  const saved = await api.connections.create.mutate({ name: "moving", ...login, password: postgres.password });
  for (const change of [{ port: other.address().port }, { host: "localhost" }, { tls: "encrypt" }]) {
    await expect(api.connections.test.mutate({ ...saved, ...change })).rejects.toThrow("Type the password again");
    await expect(api.connections.update.mutate({ ...saved, ...change })).rejects.toThrow("Type the password again");
  }
  const smuggled = { ...saved, database: `postgres?port=${other.address().port}&a=` };
  await expect(api.connections.test.mutate(smuggled)).rejects.toThrow("any of / ? # @");
  expect(visits).toBe(0);

  const renamed = await api.connections.update.mutate({ ...saved, name: "renamed" });
  expect((await api.connections.test.mutate(renamed)).ok).toBe(true);
  const moved = await api.connections.update.mutate({ ...saved, port: other.address().port, password: "another" });
  expect([(await api.connections.test.mutate(moved)).ok, visits]).toEqual([false, 1]);
  other.close();
});

test("a wrong password and bad fields are named", async () => {
  const { ok, message } = await api.connections.test.mutate({ ...login, password: "not-the-one" });
  expect([ok, message]).toEqual([false, expect.stringContaining("password authentication failed")]);
  expect(message).not.toContain("not-the-one");

  const create = (changes) => api.connections.create.mutate({ name: "twice", ...login, ...changes });
  await expect(create({ host: "me@127.0.0.1:1" })).rejects.toThrow("only the host's name");
  await expect(create({ port: 70_000 })).rejects.toThrow("from 1 to 65535");
  await expect(create({ user: "\ud800" })).rejects.toThrow("can't be sent");
  expect((await create({})).hasPassword).toBe(false);
  await expect(create({})).rejects.toThrow('already a connection named "twice"');
});
