import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { eventually, newDir, serve } from "./harness.ts";
import { TOTALS, totalsWith } from "./jobs.ts";

let server;
beforeAll(async () => {
  server = await serve();
});

async function restartServer(signal) {
  server.child.kill(signal);
  await server.ended;
  server = await serve(server.cwd);
}

/** A CSV file that the job follows. Every event has its own time, and the latest waits for the next. */
function followed() {
  const path = join(newDir(), "entries.csv");
  writeFileSync(path, "at,name,amount\n");
  let at = 0;
  return {
    inputs: { entries: { kind: "follow", path } },
    add: (...lines) => appendFileSync(path, lines.map((line) => `${++at},${line}\n`).join("")),
  };
}

const rowsOf = async ({ id }) =>
  (await server.api.runs.output.query({ id, output: "results" })).rows.map(({ cells }) => cells.join(" "));
const tablesOf = ({ id }) => server.download(`/downloads/${id}/state?format=csv`);

test("a run goes on through a graceful stop and a kill of the server, and stores nothing twice", async () => {
  const source = TOTALS.replace('name: "a", amount', 'name: "a" + (draw.index % 3), amount: draw.index % 50');
  const events = 600;
  const setup = (rate) => ({ inputs: { entries: { kind: "generator", events, rate } }, settings: { threads: 1 } });
  async function results(started) {
    const { id, status, totals, downloads } = await server.runEnded(started);
    const batches = await server.api.runs.batches.query({ id });
    expect(batches.map((batch) => batch.id)).toEqual(Array.from({ length: totals.batches }, (_, at) => at + 1));
    expect(batches.reduce((sum, batch) => sum + batch.transactions, 0)).toBe(events);
    const { points } = await server.api.history.range.query({ runId: id, stepMs: 2 ** 50 });
    expect(points).toMatchObject([{ events, committed: totals.committed, outputRows: totals.outputRows }]);
    return {
      status,
      totals: { ...totals, batches: 0, seconds: 0 },
      files: await Promise.all([downloads.output, downloads.state, downloads.problems].map(server.download)),
      rows: await server.api.runs.output.query({ id, output: "results", limit: 1000 }),
      problems: await server.api.runs.problems.query({ id }),
    };
  }
  const clean = await results(await server.start(source, setup(undefined)));
  expect(clean).toMatchObject({ status: "finished", totals: { events, errors: 12 } });

  const run = await server.start(source, setup(300));
  let seen = 0;
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    await eventually(async () =>
      expect((await server.api.runs.get.query(run)).totals.events).toBeGreaterThan(seen + 20),
    );
    // Paused, it can't finish before the signal however slow the machine is.
    await server.api.runs.pause.mutate(run);
    await restartServer(signal);
    seen = (await server.runIs(run, { status: "paused" })).totals.events;
    expect(seen).toBeLessThan(events);
    await server.api.runs.resume.mutate(run);
  }
  expect(await results(run)).toEqual(clean);
});

test("a stopped run resumes, a new one starts afresh, and a backup outlasts its run", async () => {
  const { api } = server;
  const file = followed();
  file.add("ann,5");
  const run = await server.start(TOTALS, { inputs: file.inputs, settings: { threads: 1 }, idleTimeoutMs: 10 });
  const { jobId } = run;
  await server.runIs(run, { status: "running", totals: { committed: 1 } });
  await expect(api.runs.start.mutate({ jobId })).rejects.toThrow("running already");
  const backup = await api.backups.create.mutate({ runId: run.id });
  await api.runs.stop.mutate(run);
  await server.runIs(run, { status: "stopped" });
  await api.backups.create.mutate({ runId: run.id });

  const fresh = await server.runEnded(await api.runs.start.mutate({ jobId }));
  expect(await tablesOf(fresh)).toBe("name,total\r\na,5\r\n");
  await expect(api.runs.resume.mutate(fresh)).rejects.toThrow("input has ended");

  appendFileSync(file.inputs.entries.path, "1000000,ann,2\n");
  await api.runs.resume.mutate(run);
  await eventually(async () => expect(await rowsOf(run)).toEqual(["ann 5", "ann 7"]));
  expect(await tablesOf(run)).toBe("name,total\r\nann,7\r\n");
  await api.runs.delete.mutate(run);
  expect(existsSync(join(server.cwd, `.millrace/runs/${run.id}`))).toBe(false);

  const restored = await api.backups.restore.mutate({ id: backup.id });
  await server.runIs(restored, { status: "running", totals: { committed: 2 } });
  expect(await rowsOf(restored)).toEqual(["ann 7"]);
  await api.jobs.delete.mutate({ id: jobId });
  expect(existsSync(join(server.cwd, `.millrace/backups/${backup.id}`))).toBe(false);
});

test("a job that crashes is restarted, names the event, and goes on once that is set aside", async () => {
  const source = TOTALS.replace("while (amount === 666);", "if (amount === 666) process.exit(9);");
  const inputs = { entries: await server.upload("e.csv", "at,name,amount\n1,ann,5\n2,bo,666\n3,ann,2\n") };
  const run = await server.start(source, { inputs, settings: { strategy: "serial" } });
  const { failure, restarts } = await server.runIs(run, { status: "failed" });
  expect(failure.stuck).toMatchObject({ operator: "add", ts: 2, event: expect.stringContaining("666") });
  expect(restarts).toBeGreaterThan(1);

  await expect(server.api.runs.setAside.mutate({ id: run.id, event: "other" })).rejects.toThrow("not stopped at that");
  await server.api.runs.setAside.mutate({ id: run.id, event: failure.stuck.id });
  await server.runIs(run, { status: "finished", failure: null, totals: { committed: 2, errors: 1 } });
  expect(await tablesOf(run)).toBe("name,total\r\nann,7\r\n");
});

test("a batch that never ends is cut off at its deadline", async () => {
  const inputs = { entries: { kind: "generator", settings: { amount: "666" } } };
  const events = await server.subscribe();
  const run = await server.start(TOTALS, { inputs, settings: { strategy: "serial" }, batchDeadlineMs: 500 });
  const causes = () => events.flatMap((event) => event.run?.failure?.message ?? []);
  await eventually(() => expect(causes()).toContain("A batch ran past its deadline of 0.5 s"));
  await server.api.runs.delete.mutate(run);
});

test("a run at its memory limit says so, and loses nothing under a higher one", async () => {
  const source = TOTALS.replace('name: "a", amount', 'name: "a" + draw.index, amount');
  // More than a run reads ahead while its log is synced: what it has read, it finishes even at the limit.
  const events = 200_000;
  const inputs = { entries: { kind: "generator", events } };
  const settings = { strategy: "serial", batchSize: 100 };
  const run = await server.start(source, { inputs, settings, keepOutput: false, maxMemoryBytes: 2 ** 18 });
  const held = await server.runIs(run, { health: { refusal: expect.stringContaining("limit of 0.3 MiB") } });
  expect(held).toMatchObject({ status: "running", health: { sources: [{ hasEnded: false }] } });
  await server.api.runs.redeploy.mutate({ id: run.id, version: 1, setup: { ...held.setup, maxMemoryBytes: 2 ** 28 } });
  await server.runIs(run, { status: "finished", totals: { committed: events } });
});

test("a redeploy keeps state, asks before it drops data, and changes nothing if it fails", async () => {
  const { api } = server;
  const file = followed();
  file.add("ann,5", "bo,7");
  const run = await server.start(TOTALS, { inputs: file.inputs, settings: { threads: 1 } });
  const { id, jobId } = run;
  const { setup } = await server.runIs(run, { status: "running", totals: { events: 2 } });
  let version = 1;
  const save = async (source) => ({
    id,
    version: (version = (await api.jobs.save.mutate({ id: jobId, source, version })).version),
  });

  const wider = TOTALS.replace("columns: { total", 'columns: { tier: t.text.default("basic"), total');
  const second = await save(wider);
  const diff = await api.runs.diff.mutate(second);
  expect(diff).toMatchObject({
    dropsData: false,
    changes: expect.arrayContaining([expect.objectContaining({ name: "accounts.tier", effect: "added" })]),
  });
  await expect(api.runs.redeploy.mutate({ id, version: 1 })).rejects.toThrow("now at version 2");

  // Only the new process can find that the input fits no stream.
  const misbound = { ...setup, inputs: { nowhere: file.inputs.entries } };
  await expect(api.runs.redeploy.mutate({ ...second, setup: misbound })).rejects.toThrow("nowhere");
  expect(await api.runs.get.query({ id })).toMatchObject({
    status: "running",
    failure: null,
    jobVersion: 1,
    source: TOTALS,
    setup,
  });

  expect(await api.runs.redeploy.mutate(second)).toMatchObject({ status: "running", jobVersion: 2, failure: null });
  file.add("ann,1", "bo,0");
  await eventually(async () => expect(await tablesOf(run)).toBe("name,tier,total\r\nann,basic,6\r\nbo,basic,7\r\n"));

  await expect(api.runs.redeploy.mutate(await save(totalsWith("const n: string = 1;")))).rejects.toThrow(
    "not assignable",
  );
  const narrower = await save(
    TOTALS.replace("output: { name", "output: { kind: t.text, name").replace(
      "=> ({ name, total",
      '=> ({ kind: "new", name, total',
    ),
  );
  await expect(api.runs.redeploy.mutate(narrower)).rejects.toThrow(/would drop data[^]*accounts\.tier/);
  await api.runs.redeploy.mutate({ ...narrower, dropData: true });
  await restartServer("SIGKILL");
  file.add("ann,4", "bo,0");
  await server.runIs(run, { status: "running", jobVersion: 4 });
  await eventually(async () => {
    const csv = await server.download(`/downloads/${id}/output?format=csv`);
    expect(csv).toMatch(/^ts,name,total,kind\r\n1,ann,5,\r\n2,bo,7,\r\n3,ann,6,\r\n4,bo,7,(new)?\r\n5,ann,10,new\r\n/);
  });
});
