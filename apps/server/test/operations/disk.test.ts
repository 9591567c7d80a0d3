import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { eventually, newDir, serve } from "../harness.ts";
import { TOTALS } from "../jobs.ts";
import { logged, logOf, pidOf, scrape, startPosted } from "./support.ts";

const ENTRY = { name: "ann", amount: 1 };

test("stored output ends at its limit, says so, and is the same after kills", async () => {
  const maxBytes = 2048;
  let server = await serve(newDir(), ["--max-output", "2KiB"]);
  const path = join(newDir(), "sink.jsonl");
  const sinks = [{ kind: "file", output: "results", path }];
  const { run, post } = await startPosted(server, "bounded", { sinks, snapshotEveryMs: 3_600_000 });
  await post(server, Array(20).fill(ENTRY));
  await post(server, Array(40).fill(ENTRY));
  await logged(server, { level: "warn", event: "output.cut", job: "bounded" });
  const output = await server.download(`/downloads/${run.id}/output`);
  const lines = output.trimEnd().split("\n");
  const { leftOut } = JSON.parse(lines.pop()!);
  expect(leftOut).toContain("ends at 2KiB (serve --max-output)");
  expect(lines.map((line) => JSON.parse(line).row.total)).toEqual(lines.map((_, at) => at + 1));
  const keptBytes = lines.join("\n").length + 1;
  expect([keptBytes <= maxBytes, keptBytes + lines.at(-1)!.length + 1 > maxBytes]).toEqual([true, true]);
  for (const query of ["name=results", "format=csv"])
    expect((await server.download(`/downloads/${run.id}/output?${query}`)).trim().split("\n").at(-1)).toContain(
      leftOut,
    );

  // The first time, a replay crosses the limit again. The second, a higher limit must not leave a gap.
  process.kill(pidOf(server, run), "SIGKILL");
  await server.runIs(run, { status: "running", restarts: 1 });
  expect(await post(server, ENTRY)).toEqual([200, { name: "ann", total: 61 }]);
  await server.api.backups.create.mutate({ runId: run.id });
  server.child.kill("SIGKILL");
  await server.ended;
  server = await serve(server.cwd);
  await server.runIs(run, { status: "running" });
  await post(server, ENTRY);
  await server.runIs(run, { totals: { outputRows: 62 }, health: { isOutputCut: true, sinks: [{ position: 62 }] } });
  expect(await server.download(`/downloads/${run.id}/output`)).toBe(output);
  expect(await scrape(server)).toMatchObject({ 'millrace_job_output_cut{job_name="bounded"}': 1 });
});

test("old runs are deleted and logged, but not the state that a job would go on from", async () => {
  const server = await serve(newDir(), ["--keep-runs", "1"]);
  const { api } = server;
  const { run: stopped, post } = await startPosted(server, "often");
  const { jobId } = stopped;
  await post(server, ENTRY);
  await api.runs.stop.mutate(stopped);
  await server.runIs(stopped, { status: "stopped" });
  const finish = async () => server.runEnded(await api.runs.start.mutate({ jobId, settings: { threads: 1 } }));
  const [older, newer] = [await finish(), await finish()];

  await logged(server, { event: "run.deleted", job: "often", run: 2, msg: expect.stringContaining("--keep-runs") });
  await eventually(() => expect(existsSync(join(server.cwd, `.millrace/runs/${older.id}`))).toBe(false));
  expect((await api.runs.list.query({ jobId })).map(({ id }) => id)).toEqual([newer.id, stopped.id]);
  await api.runs.resume.mutate(stopped);
  await server.runIs(stopped, { status: "running" });
  expect(await post(server, ENTRY)).toEqual([200, { name: "ann", total: 2 }]);
});

test("a full data directory takes nothing new and halts what has no bound, until there is room", async () => {
  const server = await serve(newDir(), ["--max-disk", "16MiB"]);
  const { api } = server;
  const bounded = await startPosted(server, "bounded");
  const archiving = await startPosted(server, "archiving", { archives: [{ name: "all", stream: "entries" }] });
  const upload = (body) => server.request("/uploads?name=big", { method: "POST", body, duplex: "half" });
  const big = Buffer.alloc(16 * 2 ** 20);
  // With its length announced, and without.
  for (const body of [big, new Blob([big]).stream()]) {
    const response = await upload(body);
    expect([response.status, (await response.json()).error]).toEqual([507, expect.stringContaining("--max-disk")]);
  }
  expect(readdirSync(join(server.cwd, ".millrace/uploads"))).toEqual([]);

  const { id: jobId } = await api.jobs.create.mutate({ source: TOTALS });
  const inputs = { entries: { kind: "generator", events: 1e9, rate: 10 } };
  const variants = [{ settings: { threads: 1 } }, { settings: { strategy: "serial" } }];
  const comparison = await api.comparisons.start.mutate({ jobId, inputs, variants });
  const filler = join(server.cwd, ".millrace/filler");
  writeFileSync(filler, big);
  const full = "The data directory has reached its limit of 16MiB (serve --max-disk)";
  await expect(api.runs.start.mutate({ jobId })).rejects.toThrow(full);
  await expect(api.backups.create.mutate({ runId: bounded.run.id })).rejects.toThrow(full);
  await server.runIs(archiving.run, { status: "paused", pauseCause: full });
  await logged(server, { level: "warn", event: "run.paused", job: "archiving", cause: full });
  await eventually(async () =>
    expect(await api.comparisons.get.query(comparison)).toMatchObject({ status: "failed", failure: { message: full } }),
  );
  expect((await archiving.post(server, ENTRY))[0]).toBe(503);
  expect((await bounded.post(server, ENTRY))[0]).toBe(200);

  rmSync(filler);
  await api.backups.create.mutate({ runId: bounded.run.id });
  expect((await upload("a\n1\n")).status).toBe(200);
  expect((await api.runs.resume.mutate(archiving.run)).pauseCause).toBeUndefined();
  expect(await archiving.post(server, ENTRY)).toEqual([200, { name: "ann", total: 1 }]);
  expect(logOf(server).filter(({ event }) => event === "disk.full")).toHaveLength(1);
});

test("what a kill left half written or half deleted is removed, and nothing else", async () => {
  const first = await serve();
  const deleted = await first.start("does not compile");
  await first.api.runs.delete.mutate(deleted);
  const { run } = await startPosted(first, "killed");
  const backup = await first.api.backups.create.mutate({ runId: run.id });
  first.child.kill("SIGKILL");
  await first.ended;

  const pathOf = (name) => join(first.cwd, ".millrace", name);
  const leftovers = [
    `runs/${deleted.id}/output.jsonl`,
    `runs/${run.id}/state.jsonl.${randomUUID()}.part`,
    `runs/${run.id}/batches/7.batch.part`,
    `backups/${randomUUID()}.draft-abcdef/log`,
  ];
  // An older copy of the catalog knows nothing of later runs.
  const unknown = "runs/99/output.jsonl";
  for (const path of [...leftovers, unknown].map(pathOf)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, "left");
  }
  const second = await serve(first.cwd);
  await second.runIs(run, { status: "running" });
  await eventually(() => expect(leftovers.map(pathOf).filter(existsSync)).toEqual([]));
  expect([unknown, `backups/${backup.id}/backup.json`].map(pathOf).map(existsSync)).toEqual([true, true]);
});
