import Sqlite from "libsql";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MIGRATIONS } from "../src/catalog/migrations.ts";
import { eventually, launch, newDir, serve } from "./harness.ts";
import { ANNOUNCES_LOOP, TOTALS } from "./jobs.ts";
import { logOf } from "./operations/support.ts";

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, as in some containers, a dead one stays as a zombie.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("a killed server takes its jobs with it, and the next one has the history", async () => {
  const first = await serve();
  const done = await first.runEnded(await first.start(TOTALS));
  const [batch] = await first.api.runs.retained.query({ id: done.id });
  const graph = await first.api.batches.part.query({ runId: done.id, batch });
  const inputs = { entries: { kind: "generator", settings: { amount: "666" } } };
  const { id } = await first.start(ANNOUNCES_LOOP, { inputs, durable: false });
  const pid = await eventually(async () =>
    Number(/looping (\d+)/.exec(await first.download(`/downloads/${id}/log`))![1]),
  );
  expect(isRunning(pid)).toBe(true);

  first.child.kill("SIGKILL");
  await eventually(() => expect(isRunning(pid)).toBe(false));

  const second = await serve(first.cwd);
  expect(second.token).not.toBe(first.token);
  expect((await second.api.jobs.list.query()).map(({ lastRun }) => lastRun!.status)).toEqual([
    "interrupted",
    "finished",
  ]);
  expect(await second.api.runs.get.query({ id: done.id })).toEqual(done);
  expect(await second.api.batches.part.query({ runId: done.id, batch })).toEqual(graph);
});

test("a server that is told to end lets a run that isn't durable save its results", async () => {
  const first = await serve();
  const { id } = await first.start(TOTALS, {
    inputs: { entries: { kind: "generator", events: 1e9, rate: 500 } },
    durable: false,
  });
  await eventually(async () => expect(await first.api.runs.batches.query({ id })).not.toEqual([]));
  first.child.kill("SIGTERM");
  expect(await first.ended).toMatchObject({ status: 0, stderr: expect.stringMatching(/\n$/) });
  expect(logOf(first).filter(({ level }) => level !== "info")).toMatchObject([
    { level: "warn", event: "run.interrupted" },
  ]);

  const second = await serve(first.cwd);
  const { status, totals, downloads } = await second.api.runs.get.query({ id });
  expect(status).toBe("interrupted");
  expect(JSON.parse(await second.download(downloads.state)).row.total).toBe(totals.events);
});

test("a data directory or port that is in use is refused", async () => {
  const { cwd, url } = await serve();
  const sameDir = await launch(["serve", "--port", "0"], cwd).ended;
  expect(sameDir).toMatchObject({ status: 2, stderr: expect.stringContaining("another Millrace server") });
  const samePort = await launch(["serve", "--port", url.port], newDir()).ended;
  expect(samePort).toMatchObject({ status: 2, stderr: expect.stringContaining("address already in use") });
});

test("a catalog of the first schema opens whole, and becomes its owner's alone", async () => {
  const dir = newDir();
  const path = join(dir, "catalog.db");
  const outputs = ["a", "b"].map((name) => ({ name, columns: [{ name: "n", type: "int" }] }));
  const description = { name: "old", params: [], streams: [], tables: [], outputs, topology: { nodes: [], edges: [] } };
  const catalog = new Sqlite(path);
  catalog.exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1;
    INSERT INTO jobs VALUES (1, '"old"', '"// source"', 3, NULL, 2, 5, 6);
    INSERT INTO runs VALUES (1, 1, 3, 1, 7, '{"status":"finished","endedAt":8}'), (2, 1, 3, 2, 9, '{"endedAt":9}');
    INSERT INTO run_definitions VALUES
      (1, '"// then"', '{"inputs":{}}', '${JSON.stringify(description)}'), (2, '""', '{"inputs":{}}', 'null');
    INSERT INTO output_rows VALUES (1, 1, 0, '{"index":0,"ts":1,"cells":["4"]}')`);
  catalog.close();

  const { api } = await serve(dir, ["--data-dir", "."]);
  expect(await api.jobs.get.query({ id: 1 })).toMatchObject({
    name: "old",
    language: "typescript",
    source: "// source",
  });
  expect((await api.runs.get.query({ id: 1 })).description).toEqual({
    ...description,
    outputs: outputs.map((output) => ({ ...output, isRelation: false })),
    explanation: null,
    warnings: [],
  });
  expect((await api.runs.get.query({ id: 2 })).description).toBeNull();
  expect((await api.runs.output.query({ id: 1, output: "b" })).rows).toEqual([{ index: 0, ts: 1, cells: ["4"] }]);
  expect(await api.history.range.query({ runId: 1 })).toEqual({ points: [], marks: [], extent: null });
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("a catalog from a newer version is refused and left as it is", async () => {
  const dir = newDir();
  mkdirSync(join(dir, "data"));
  const path = join(dir, "data/catalog.db");
  const catalog = new Sqlite(path);
  catalog.exec("PRAGMA user_version = 999");
  catalog.close();
  const before = readFileSync(path);
  const { status, stderr } = await launch(["serve", "--port", "0", "--data-dir", "data"], dir).ended;
  expect([status, stderr]).toEqual([2, expect.stringContaining("newer Millrace (schema version 999")]);
  expect(readFileSync(path)).toEqual(before);
});
