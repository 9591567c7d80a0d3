import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { MAX_COMPARISONS } from "../../src/catalog/comparison-store.ts";
import { Workspace } from "../../src/services/workspace.ts";
import { eventually, newDir, serve } from "../harness.ts";
import { ENTRIES, TOTALS } from "../jobs.ts";
import { LOOKUPS } from "./lookups.ts";

let server: Awaited<ReturnType<typeof serve>>;
beforeAll(async () => void (server = await serve()));

const variants = [{ settings: { strategy: "serial" } }, { settings: { strategy: "tstream" } }];
const ENDLESS = { entries: { kind: "generator", settings: { amount: "13" }, events: 1e6, rate: 1 } };
const newJob = () => server.api.jobs.create.mutate({ source: TOTALS });
const start = (job, spec = {}) =>
  server.api.comparisons.start.mutate({ jobId: job.id, variants, rounds: 1, settings: { threads: 1 }, ...spec });
const becomes = ({ id }, expected) =>
  eventually(async () => {
    const comparison = await server.api.comparisons.get.query({ id });
    expect(comparison, comparison.failure?.message).toMatchObject(expected);
    return comparison;
  });

it("compares on an upload beside a live run, reports, exports, applies and deletes", async () => {
  const { api } = server;
  const job = await newJob();
  const run = await api.runs.start.mutate({ jobId: job.id, durable: false, inputs: { entries: { kind: "http" } } });
  const events = await server.subscribe();
  const started = await start(job, { rounds: 2, inputs: { entries: await server.upload("entries.csv", ENTRIES) } });
  const { id, result, downloads } = await becomes(started, { status: "finished", agreement: "identical" });
  expect(result.warnings).toContain(`The job "${job.name}" was running, and shared the cores.`);
  await eventually(() =>
    expect(events.findLast(({ kind }) => kind === "comparison")?.comparison).toMatchObject({
      status: "finished",
      progress: { done: 6, total: 6 },
    }),
  );

  expect(JSON.parse(await server.download(downloads.json))).toEqual({
    version: 1,
    identical: true,
    winner: null,
    ...result,
  });
  const lines = (await server.download(downloads.csv)).trim().split("\r\n").slice(1);
  const rates = result.points[0].measurements.flatMap(({ throughput }) => throughput.rounds);
  expect(lines.map((line) => Number(line.split(",")[5]))).toEqual(rates);

  expect(await api.comparisons.applyVariant.mutate({ id, variant: 1 })).toMatchObject({ runIds: [run.id] });
  await server.runIs(run, { settings: { strategy: "tstream" } });
  await api.runs.delete.mutate({ id: run.id });
  const next = await api.runs.start.mutate({ jobId: job.id, durable: false });
  expect(next.settings.strategy).toBe("tstream");
  expect(await api.comparisons.appliedSettings.query({ jobId: job.id })).toEqual({});

  await api.comparisons.delete.mutate({ id });
  expect(await api.comparisons.list.query({ jobId: job.id })).toEqual([]);
  expect((await server.request(downloads.csv)).status).toBe(404);
});

it("compares a saved version with the draft, and applies the saved one", async () => {
  const { api } = server;
  const job = await newJob();
  await api.jobs.saveDraft.mutate({ id: job.id, revision: job.revision, source: TOTALS.replace("+= amount", "+= 2") });
  const { id } = await becomes(await start(job, { variants: [{ version: 1 }, { version: 2 }] }), {
    title: "version 1, version 2",
    agreement: "different",
    result: { agreement: { difference: { part: "output", line: 1 } } },
  });
  await api.comparisons.applyVariant.mutate({ id, variant: 0 });
  expect((await api.jobs.get.query({ id: job.id })).source).toBe(TOTALS);
  await expect(start(job, { variants: [{ version: 1 }, { version: 99 }] })).rejects.toThrow("version 99");
  await expect(start(job, { inputs: { entries: { kind: "http" } } })).rejects.toThrow("is live");
});

it("compares on a range of an archive, and adds nothing to it", async () => {
  const { api } = server;
  const job = await newJob();
  const inputs = { entries: await server.upload("entries.csv", ENTRIES) };
  const archives = [{ name: "history", stream: "entries" }];
  await server.runEnded(await api.runs.start.mutate({ jobId: job.id, inputs, archives }));
  const range = { entries: { kind: "archive", name: "history", fromTs: 2, toTs: 4 } };
  const { result } = await becomes(await start(job, { inputs: range }), { status: "finished", agreement: "identical" });
  // The range leaves out its end, and ann's -9 finds an empty account.
  const totals = { events: 2, committed: 1, aborted: 1 };
  expect(result.points[0].measurements).toMatchObject([{ totals }, { totals }]);
  expect(await api.archives.list.query()).toMatchObject([{ name: "history", contents: { rowCount: 4 } }]);
});

it("gives the embedded database the jitter that was chosen", async () => {
  const job = await server.api.jobs.create.mutate({ source: LOOKUPS });
  const database = { kind: "embedded", roundTripMs: 0, roundTripJitterMs: 3000 };
  const schemes = [{ settings: { scheme: "opatsi" } }, { settings: { scheme: "opatsi" } }];
  const { result } = await becomes(await start(job, { variants: schemes, database }), { status: "finished" });
  // Twenty draws between 0 and 3 s are never all short, and the quickest call shows what the machine adds.
  const callsMs = result.points[0].measurements[0].invocation.timeline.map((call) => call.answeredMs - call.startedMs);
  expect(Math.max(...callsMs) - Math.min(...callsMs)).toBeGreaterThan(1000);
});

it("queues, cancels and fails comparisons, and marks one that a crash cut short", async () => {
  const job = await newJob();
  const [first, second] = [await start(job, { inputs: ENDLESS }), await start(job, { params: { nope: "1" } })];
  await becomes(first, { status: "running", progress: { step: "serial, warming up" } });
  await becomes(second, { status: "queued" });
  expect(await server.api.comparisons.cancel.mutate({ id: first.id })).toMatchObject({ status: "cancelled" });
  await becomes(second, { status: "failed", failure: { message: expect.stringContaining("nope") } });
  const scratch = join(server.cwd, ".millrace", "comparing");
  expect(readdirSync(scratch)).toEqual([]);

  const third = await becomes(await start(job, { inputs: ENDLESS }), { progress: { step: "serial, warming up" } });
  server.child.kill("SIGKILL");
  await server.ended;
  server = await serve(server.cwd);
  await becomes(third, { status: "interrupted" });
  expect(existsSync(scratch)).toBe(false);
});

it("keeps only the newest comparisons, and every one that hasn't ended", () => {
  const workspace = new Workspace(newDir(), 1);
  const add = (endedAt) => workspace.comparisons.create(null, null, null, { endedAt }).id;
  const ids = [add(null), ...Array.from({ length: MAX_COMPARISONS + 2 }, () => add(1))];
  expect(workspace.comparisons.list(undefined).map(({ id }) => id)).toEqual(ids.toSpliced(1, 2).reverse());
  workspace.close();
});
