import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { eventually, launch, newDir, serve } from "./harness.ts";

const SCRIPT = `
  CREATE STREAM sales (item TEXT, units BIGINT) TIMESTAMP BY ts;
  CREATE QUERY totals AS SELECT item, sum(units) AS units FROM sales GROUP BY item;`;
const SALES = "ts,item,units\n1,=tea,9007199254740992\n2,jam,-4\n3,=tea,1\n";
const TOTALS = "FROM totals ORDER BY item";
const CSV = "item,units\r\n'=tea,9007199254740993\r\njam,-4\r\n";

let server;
beforeAll(async () => (server = await serve()) && undefined);

async function start(name, setup) {
  const job = await server.api.jobs.create.mutate({ name, source: SCRIPT, language: "cql" });
  return server.api.runs.start.mutate({ jobId: job.id, ...setup });
}

const download = (body) =>
  server.request("/downloads/sql", {
    method: "POST",
    headers: { authorization: `Bearer ${server.token}`, "content-type": "application/json" },
    body: JSON.stringify(body),
  });

test("a finished run answers through the API, as a download and on the command line", async () => {
  const run = await start("shop", { durable: false, inputs: { sales: await server.upload("sales.csv", SALES) } });
  await server.runIs(run, { status: "finished" });
  const runId = run.id;
  expect(await server.api.sql.tables.query({ runId })).toMatchObject([
    { name: "totals", kind: "relation", columns: [{ name: "item" }, { name: "units", type: "BIGINT" }] },
  ]);
  await expect(server.api.sql.run.mutate({ runId, sql: "DROP TABLE totals" })).rejects.toMatchObject({
    data: { code: "BAD_REQUEST" },
  });
  expect(await (await download({ runId, sql: TOTALS, format: "csv" })).text()).toBe(CSV);
  expect(await (await download({ runId, sql: TOTALS, maxRows: 1 })).json()).toEqual({
    error: expect.stringContaining("more rows than the limit of 1"),
  });
  const args = ["sql", TOTALS, "--server", server.url.href, "--job", "shop", "--max-rows", "1"];
  expect(await launch(args, server.cwd).ended).toEqual({
    status: 3,
    stdout: "item             units\n────  ────────────────\n=tea  9007199254740993\n",
    stderr: expect.stringContaining("--max-rows"),
  });
});

test("a live run answers, gives up queries whose requests are gone, and answers after it is stopped", async () => {
  const run = await start("live", { durable: true, inputs: { sales: { kind: "http" } } });
  const ask = async () => (await server.api.sql.run.mutate({ runId: run.id, sql: "SELECT count(*) FROM totals" })).rows;
  expect(await ask()).toEqual([["0"]]);
  // As many as may run at once: unless they are ended, the next query waits for an hour.
  const sql = "SELECT sleep_ms(3600000)";
  const endless = () =>
    server.api.sql.run.mutate({ sql, timeLimitMs: 3_600_000 }, { signal: AbortSignal.timeout(300) });
  await Promise.allSettled([endless(), endless(), endless(), endless()]);
  await server.api.runs.stop.mutate({ id: run.id });
  expect(await ask()).toEqual([["0"]]);
  await eventually(async () => expect((await server.api.runs.get.query({ id: run.id })).status).toBe("stopped"));
  expect(await ask()).toEqual([["0"]]);
});

test("the command joins a data directory with an archive", async () => {
  const dir = newDir();
  writeFileSync(join(dir, "job.cql"), SCRIPT);
  writeFileSync(join(dir, "sales.csv"), SALES);
  const run = ["run", "job.cql", "--input", "sales=sales.csv", "--data-dir", "state", "--output", "out.jsonl"];
  expect((await launch([...run, "--archive", "sales=history"], dir).ended).status).toBe(0);
  const sql = "SELECT totals.* FROM totals SEMI JOIN history USING (item) ORDER BY item";
  const printed = await launch(
    ["sql", sql, "--data-dir", "state", "--archive", "history", "--output-format", "csv"],
    dir,
  ).ended;
  expect(printed).toEqual({ status: 0, stdout: CSV, stderr: "" });
});
