import { beforeAll, expect, test } from "vitest";
import { eventually, newDir, serve } from "../harness.ts";
import { totalsWith } from "../jobs.ts";
import { GATED, logged, logOf, pidOf, scrape, send, startPosted } from "./support.ts";

const METRICS_TOKEN = "only-for-scraping";

let server;
beforeAll(async () => {
  const env = { MILLRACE_METRICS_TOKEN: METRICS_TOKEN };
  server = await serve(newDir(), ["--log-level", "debug", "--max-crashes", "3"], env);
});

test("the probe needs no token, and the metrics token opens only the metrics", async () => {
  const { port } = server.url;
  const host = "pod.example";
  expect(await send(port, "/healthz", { host })).toMatchObject({ status: 200, body: '{"status":"ok"}' });

  const scraper = { authorization: `Bearer ${METRICS_TOKEN}` };
  const { status, headers, body } = await send(port, "/metrics", { ...scraper, host });
  expect([status, headers["content-type"]]).toEqual([200, "text/plain; version=0.0.4; charset=utf-8"]);
  expect(body).toMatch(/^process_resident_memory_bytes \d+$/m);
  expect((await send(port, "/metrics")).status).toBe(401);
  expect((await send(port, "/metrics", { authorization: "Bearer wrong" })).status).toBe(401);
  for (const path of ["/", "/trpc/jobs.list", `/?token=${METRICS_TOKEN}`])
    expect((await send(port, path, scraper)).status).toBe(401);

  const source = totalsWith("throw new Error(`sees ${process.env.MILLRACE_METRICS_TOKEN}`);");
  expect((await server.api.jobs.check.mutate({ source })).diagnostics[0].message).toBe("sees undefined");
});

test("a job's figures are those of its run, and don't fall back in a crash", async () => {
  const sinks = [{ kind: "file", output: "results", name: 'a "b"\\\nc', path: `${newDir()}/sink.jsonl` }];
  const { run, post } = await startPosted(server, "größe", { sinks, snapshotEveryMs: 3_600_000 });
  const entry = (amount, at = undefined) => ({ name: "ann", amount, at });
  await post(server, [entry(5), entry(6), entry(-100), entry(13), entry("many")]);
  await post(server, entry(1, 0));
  const counts = { events: 4, commits: 2, aborts: 2, errors: 1, rejected: 1, late: 1, output_rows: 4 };
  const series = (name, labels = "") => `millrace_job_${name}{job_name="größe"${labels}}`;
  const counters = Object.fromEntries(Object.entries(counts).map(([name, count]) => [series(`${name}_total`), count]));
  await eventually(async () => expect(await scrape(server)).toMatchObject(counters));

  const figures = await scrape(server);
  expect(figures).toMatchObject({
    [series("status", ',status="running"')]: 1,
    [series("status", ',status="failed"')]: 0,
    [series("restarts_total")]: 0,
    [series("source_lag_records", ',stream="entries"')]: 0,
    [series("sink_up", String.raw`,sink="a \"b\"\\\nc"`)]: 1,
    millrace_live_runs: 1,
    millrace_disk_limit_bytes: 100 * 2 ** 30,
  });
  for (const name of ["snapshot_age_seconds", "log_bytes", "resident_memory_bytes", "state_bytes", "disk_bytes"])
    expect(figures[series(name)], name).toBeGreaterThan(0);
  expect(figures[series("latency_seconds", ',kind="transactions",percentile="99"')]).toBeGreaterThan(0);
  expect(figures['millrace_disk_bytes{part="runs"}']).toBe(figures[series("disk_bytes")]);

  process.kill(pidOf(server, run), "SIGKILL");
  do expect(await scrape(server)).toMatchObject(counters);
  while (logOf(server).filter(({ event, runId }) => event === "run.started" && runId === run.id).length < 2);
  expect(await post(server, entry(1))).toEqual([200, { name: "ann", total: 12 }]);
  await eventually(async () =>
    expect(await scrape(server)).toMatchObject({ [series("commits_total")]: 3, [series("restarts_total")]: 1 }),
  );

  await server.api.jobs.delete.mutate({ id: run.jobId });
  expect(await server.download("/metrics")).not.toContain("größe");
});

test("the log tells a run's life, with a longer wait after each crash, and holds no secret", async () => {
  const { api } = server;
  const { run, secret, post } = await startPosted(server, "logged");
  await post(server, { name: "ann", amount: 1 });
  const { version } = await api.jobs.save.mutate({ id: run.jobId, version: 1, source: `${GATED}// edited\n` });
  await api.runs.redeploy.mutate({ id: run.id, version });
  const own = () => logOf(server).filter(({ job }) => job === "logged");
  for (let restarts = 0; restarts < 3; restarts++) {
    await server.runIs(run, { status: "running", restarts });
    process.kill(pidOf(server, run), "SIGKILL");
  }
  await server.runIs(run, { status: "failed" });
  await api.runs.resume.mutate(run);
  await server.runIs(run, { status: "running" });
  await api.runs.stop.mutate(run);
  await logged(server, { event: "run.stopped", job: "logged" });

  const cause = "The job's process ended early, by SIGKILL";
  expect(own()).toMatchObject([
    { level: "info", event: "run.starting", run: 1, runId: run.id },
    { event: "run.started", version: 1 },
    { event: "deploy.started", version },
    { event: "deploy.finished", version },
    { level: "warn", event: "run.crashed", cause, restarts: 1, waitMs: 100 },
    { event: "run.started" },
    { event: "run.crashed", restarts: 2, waitMs: 200 },
    { event: "run.started" },
    { level: "error", event: "run.failed", cause: `${cause}. It has crashed 3 times in a row` },
    { event: "run.starting" },
    { event: "run.started" },
    { event: "run.stopped", events: 1 },
  ]);

  // Its target is this server, which refuses the webhook's rows for want of a token.
  const url = `${server.url.origin}/hook?key=hunter2`;
  const { id: connectionId } = await api.connections.create.mutate({ kind: "webhook", name: "hook", url });
  const hooked = await startPosted(server, "hooked", { sinks: [{ kind: "webhook", output: "results", connectionId }] });
  await hooked.post(server, { name: "ann", amount: 1 });
  await logged(server, { level: "warn", job: "hooked", sink: "results" });
  await send(server.url.port, `/sql${server.url.search}`);
  await logged(server, { level: "debug", event: "request", method: "GET", path: "/sql", status: 303 });
  for (const each of [server.token, METRICS_TOKEN, secret, "hunter2"])
    expect(server.printed.stderr).not.toContain(each);
});
