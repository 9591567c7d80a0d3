import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { eventually, serve } from "./harness.ts";
import { ANNOUNCES_LOOP, ENTRIES, ENTRIES_OUTPUT, ENTRIES_STATE, TOTALS, totalsWith } from "./jobs.ts";

let server, api;
beforeAll(async () => {
  server = await serve();
  api = server.api;
});

function generated(options) {
  return { entries: { kind: "generator", ...options } };
}

test("a run of an upload keeps its source, totals, output, state and graph", async () => {
  const events = await server.subscribe();
  const inputs = { entries: await server.upload("entries.csv", ENTRIES) };
  const started = await server.start(TOTALS, { inputs, settings: { strategy: "signal/op/eager", threads: 2 } });
  await api.jobs.save.mutate({ id: started.jobId, source: "// edited meanwhile", version: 1 });
  const { id, downloads, ...run } = await server.runEnded(started);

  expect(run).toMatchObject({ status: "finished", source: TOTALS, totals: { events: 4, committed: 3, aborted: 1 } });
  expect(await server.download(downloads.output)).toBe(ENTRIES_OUTPUT);
  expect(await server.download(downloads.state)).toBe(ENTRIES_STATE);
  expect(await api.runs.output.query({ id, output: "results", offset: 1, limit: 2 })).toMatchObject({
    rows: [
      { index: 1, ts: 2, cells: ["bo", "7"] },
      { index: 2, ts: 3, cells: ["ann", null] },
    ],
    total: 4,
  });
  const batches = await api.runs.batches.query({ id });
  const graphs = await Promise.all(
    batches.map((batch) => api.batches.part.query({ runId: id, batch: batch.id, focus: { kind: "events" } })),
  );
  expect(graphs.flatMap(({ transactions }) => Object.values(transactions).map(({ reason }) => reason))).toEqual([
    null,
    null,
    "overdrawn",
    null,
  ]);
  expect(await api.batches.part.query({ runId: id, batch: 99 })).toBeNull();
  await eventually(() => expect(events.findLast((event) => event.run)?.run.status).toBe("finished"));

  await api.jobs.delete.mutate({ id: run.jobId });
  expect(existsSync(join(server.cwd, `.millrace/runs/${id}`))).toBe(false);
  await expect(api.runs.get.query({ id })).rejects.toThrow("There is no run");
});

test("cells keep every digit", async () => {
  const source = `import { job, t } from "millrace";
    export default job("copy", (j) => {
      j.stream("in", { n: t.bigint, price: t.decimal(18, 2), at: t.timestamp, note: t.text }).output("out");
    });`;
  const file = 'n,price,at,note\n9223372036854775807,9999999999999999.90,2001-01-01,"say ""hi"""\n';
  const { id } = await server.runEnded(
    await server.start(source, { inputs: { in: await server.upload("n.csv", file) } }),
  );
  const { rows } = await api.runs.output.query({ id, output: "out" });
  expect(rows[0].cells).toEqual(["9223372036854775807", "9999999999999999.90", "2001-01-01T00:00:00.000Z", 'say "hi"']);
});

test("a bad record and a throw are shown with line and cause, and the job goes on", async () => {
  const inputs = { entries: await server.upload("mine.csv", `${ENTRIES}5,cy,lots\n6,cy,13\n7,cy,1\n`) };
  const run = await server.runEnded(await server.start(TOTALS, { inputs }));
  expect(run).toMatchObject({ status: "finished", totals: { events: 6, committed: 4, rejected: 1, errors: 1 } });
  const { problems, total } = await api.runs.problems.query({ id: run.id });
  expect(total).toBe(2);
  expect(problems).toMatchObject([
    { kind: "rejected", file: "mine.csv", line: 6, field: "amount", raw: "5,cy,lots" },
    { kind: "error", operator: "add", message: expect.stringContaining("unlucky"), location: { line: 14 } },
  ]);
  const lines = (await server.download(run.downloads.problems)).trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toEqual(problems);
});

test("a missing column, or a job that exits, fails its own run", async () => {
  const inputs = { entries: await server.upload("short.csv", "at,name\n1,ann\n") };
  const runs = [await server.start(TOTALS, { inputs }), await server.start(totalsWith("process.exit(7);"))];
  expect(await Promise.all(runs.map(server.runEnded))).toMatchObject([
    { status: "failed", failure: { message: expect.stringContaining("amount") } },
    { status: "failed", failure: { message: expect.stringContaining("status 7") } },
  ]);
});

test("a job that runs out of memory says so", async () => {
  const small = await serve(undefined, [], { NODE_OPTIONS: "--max-old-space-size=256" });
  const source = totalsWith("for (const hoard = []; ; ) hoard.push(new Array(1e6).fill(0));");
  const run = await small.runEnded(await small.start(source));
  expect(run).toMatchObject({ status: "failed", failure: { message: "The job ran out of memory" } });
});

test("a job that loops for ever can be stopped, while another runs to its end", async () => {
  const { id } = await server.start(ANNOUNCES_LOOP, { inputs: generated({ settings: { amount: "666" } }) });
  await eventually(async () => expect(await server.download(`/downloads/${id}/log`)).toContain("looping"));
  expect((await server.runEnded(await server.start(TOTALS))).status).toBe("finished");
  expect((await api.runs.stop.mutate({ id })).status).toBe("stopping");
  expect(await server.runEnded({ id })).toMatchObject({ status: "stopped", downloads: { state: null } });
});

test("a running job is reconfigured, inspected and stopped with nothing lost", async () => {
  const settings = { strategy: "serial", threads: 1 };
  const { id } = await server.start(TOTALS, { inputs: generated({ events: 1e9, rate: 500 }), settings });
  const latest = async () => (await api.runs.batches.query({ id })).at(-1);
  await eventually(async () => expect(await latest()).toMatchObject(settings));
  const changed = { strategy: "bfs/op/lazy", threads: 2 };
  await api.runs.reconfigure.mutate({ id, settings: changed });
  await eventually(async () => expect(await latest()).toMatchObject(changed));

  const batch = (await api.runs.retained.query({ id })).at(-1);
  expect((await api.batches.summary.query({ runId: id, batch })).batch).toBe(batch);

  await api.runs.stop.mutate({ id });
  const { status, totals, downloads } = await server.runEnded({ id });
  expect(status).toBe("stopped");
  expect(JSON.parse(await server.download(downloads.state)).row.total).toBe(totals.events);
  await expect(api.runs.reconfigure.mutate({ id, settings })).rejects.toThrow("has ended");
});

test("a flood of batches is thinned, and the download still has every row", async () => {
  const count = 30_000;
  const events = await server.subscribe();
  const setup = { inputs: generated({ events: count }), settings: { batchSize: 1, strategy: "serial" } };
  const { id, totals, downloads, sparkline } = await server.runEnded(await server.start(TOTALS, setup));
  expect(totals.batches).toBe(count);
  expect(sparkline.length).toBeGreaterThan(0);
  expect(sparkline.length).toBeLessThanOrEqual(40);

  const ids = (await api.runs.batches.query({ id })).map((batch) => batch.id);
  expect(ids.length).toBeLessThan(2500);
  expect([ids[0], ids.at(-1)]).toEqual([1, count]);
  expect(Math.max(...ids.slice(1).map((next, at) => next - ids[at]))).toBeLessThanOrEqual(count / 500);
  expect(ids).toEqual(expect.arrayContaining(await api.runs.retained.query({ id })));
  const { points } = await api.history.range.query({ runId: id });
  expect(points.reduce((sum, { batches }) => sum + (batches?.count ?? 0), 0)).toBe(count);
  expect(ids).toEqual(expect.arrayContaining(points.flatMap(({ batches }) => batches?.slowest.id ?? [])));
  const page = await api.history.batches.query({ runId: id, lastBatch: ids[9], offset: 1, limit: 2 });
  expect([page.kept, ...page.batches.map(({ record }) => record.id)]).toEqual([10, ids[8], ids[7]]);
  expect(Math.max(...events.map((event) => JSON.stringify(event).length))).toBeLessThan(3000);
  expect(await api.runs.output.query({ id, output: "results" })).toMatchObject({ kept: 10_000, total: count });
  expect((await server.download(downloads.output)).trim().split("\n")).toHaveLength(count);
});
