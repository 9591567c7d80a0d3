import Sqlite from "libsql";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, launch, newDir, serve } from "./harness.ts";
import { ANNOUNCES_LOOP, TOTALS } from "./jobs.ts";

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
  const graph = await first.api.runs.graph.query({ id: done.id, batch });
  const inputs = { entries: { kind: "generator", settings: { amount: "666" } } };
  const { id } = await first.start(ANNOUNCES_LOOP, { inputs });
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
  expect(await second.api.runs.graph.query({ id: done.id, batch })).toEqual(graph);
});

test("a server that is told to end lets its runs save their results", async () => {
  const first = await serve();
  const { id } = await first.start(TOTALS, { inputs: { entries: { kind: "generator", events: 1e9, rate: 500 } } });
  await eventually(async () => expect(await first.api.runs.batches.query({ id })).not.toEqual([]));
  first.child.kill("SIGTERM");
  expect(await first.ended).toMatchObject({ status: 0, stderr: "" });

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
