import { createTRPCClient, getUntypedClient, httpLink } from "@trpc/client";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { IN_LOG, IN_SNAPSHOT, linesOf } from "../story.js";
import { SHOP, WATCH } from "./jobs.js";
import { launch, until } from "./processes.js";

const SETUP = { params: { credit: "1000" }, settings: { threads: 1 } };
const LIVE = { inputs: { orders: { kind: "http" } }, snapshotEveryMs: 3_600_000 };

/** Uses a server in `folder` and kills it. Gives what a test needs to go on, and the answers that must stay. */
export async function writeServer(folder) {
  const server = await startServer(folder);
  const { api } = server;
  const { jobId, queries, downloads } = await writeFinishedWork(server);
  const stopped = await writeStoppedRun(server);
  const archives = [{ name: "orders", stream: "orders", flushEveryMs: 3_600_000 }];
  const killed = await writeLiveRun(server, { name: "killed", source: SHOP }, { ...SETUP, archives });
  const cql = await writeLiveRun(server, { name: "cql", source: WATCH, language: "cql" }, {});
  const login = { host: "db.example", database: "shop", user: "ada", password: "not a secret", tls: "verify" };
  const { id } = await api.connections.create.mutate({ name: "warehouse", ...login });
  await api.versions.annotate.mutate({ jobId, version: 1, note: "Before the comment went" });

  queries.push(["connections.list"], ["uploads.list"], ["backups.list", { jobId: stopped.jobId }]);
  queries.push(["runs.get", { id: stopped.runId }], ["history.range", { runId: stopped.runId }]);
  for (const job of [stopped, killed, cql])
    queries.push(["jobs.get", { id: job.jobId }], ["tokens.list", { jobId: job.jobId }]);
  const ask = async ([procedure, input]) => ({
    procedure,
    input,
    answer: await getUntypedClient(api).query(procedure, input),
  });
  const download = async (path) => ({ path, text: await (await server.request(path)).text() });
  const answers = await Promise.all(queries.map(ask));
  const files = await Promise.all(downloads.map(download));
  // An edit empties the catalog's journal, which keeps the fixture small.
  await api.connections.update.mutate({ id, name: "warehouse", ...login });
  await server.crash();
  return { finished: { jobId }, stopped, killed, cql, answers, files };
}

async function startServer(folder) {
  const { child, crash } = launch(["serve", "--port", "0", "--data-dir", "server", "--log-level", "error"], folder);
  const url = new URL(/http:\S+/.exec(await once(child.stdout, "data"))[0]);
  const headers = { authorization: `Bearer ${url.searchParams.get("token")}` };
  const api = createTRPCClient({ links: [httpLink({ url: `${url.origin}/trpc`, headers })] });
  async function request(path, init) {
    const response = await fetch(url.origin + path, { headers, ...init });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response;
  }
  const runUntil = (id, condition) =>
    until(async () => {
      const run = await api.runs.get.query({ id });
      if (run.failure) throw new Error(run.failure.message);
      return condition(run);
    });
  return { api, request, crash, runUntil, reaches: (id, status) => runUntil(id, (run) => run.status === status) };
}

/** A job with versions and a draft, a durable and a volatile run on an upload, a test case and a comparison. */
async function writeFinishedWork({ api, request, reaches }) {
  const { id: jobId } = await api.jobs.create.mutate({ name: "finished", source: `// The first version\n${SHOP}` });
  const { revision } = await api.jobs.save.mutate({ id: jobId, source: SHOP, version: 1 });
  const body = linesOf([...IN_SNAPSHOT, { id: "rejected", at: "never" }, ...IN_LOG]);
  const upload = await (await request("/uploads?name=orders.jsonl", { method: "POST", body })).json();
  const setup = { jobId, ...SETUP, inputs: { orders: { kind: "upload", uploadId: upload.id } } };
  const [queries, downloads] = [[], []];
  for (const durable of [true, false]) {
    const { id } = await api.runs.start.mutate({ ...setup, durable });
    await reaches(id, "finished");
    const ofRun = ["runs.get", "runs.batches", "runs.retained", "runs.problems", "runs.queries", "runs.flow"];
    for (const procedure of ofRun) queries.push([procedure, { id }]);
    for (const procedure of ["history.range", "history.latest", "data.aborts", "data.latestProblems"])
      queries.push([procedure, { runId: id }]);
    queries.push(["runs.output", { id, output: "results" }], ["data.latestRows", { runId: id, output: "results" }]);
    queries.push(["data.table", { runId: id, table: "receipts" }]);
    if (durable)
      queries.push(
        ["batches.summary", { runId: id, batch: 1 }],
        ["batches.part", { runId: id, batch: 1, whole: true }],
      );
    downloads.push(...["output", "state", "problems"].map((kind) => `/downloads/${id}/${kind}`));
  }

  const testCase = await api.testCases.fromBatch.mutate({ runId: 1, batch: 1, name: "first orders" });
  const variants = ["serial", "tstream"].map((strategy) => ({ settings: { strategy } }));
  const { id } = await api.comparisons.start.mutate({ ...setup, variants, rounds: 1 });
  await until(async () => (await api.comparisons.get.query({ id })).status === "finished");
  await api.comparisons.applyVariant.mutate({ id, variant: 1 });
  await api.jobs.saveDraft.mutate({ id: jobId, revision, source: `// A draft\n${SHOP}` });

  for (const procedure of ["versions.list", "runs.list", "testCases.list", "comparisons.appliedSettings"])
    queries.push([procedure, { jobId }]);
  queries.push(["jobs.get", { id: jobId }], ["versions.get", { jobId, version: 1 }]);
  queries.push(["testCases.export", { id: testCase.id }], ["comparisons.get", { id }]);
  return { jobId, queries, downloads };
}

/** Its webhook has had one row and refused one, and the third still waits. It has a backup. */
async function writeStoppedRun(server) {
  const { api, reaches, runUntil } = server;
  const hook = createServer(async (request, response) => {
    response.writeHead({ o1: 204, o2: 400 }[(await json(request)).row.id] ?? 503).end();
  });
  await once(hook.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${hook.address().port}/orders`;
  const { id: connectionId } = await api.connections.create.mutate({ name: "hook", kind: "webhook", url });
  const sinks = [{ kind: "webhook", output: "results", connectionId, whenRefused: "dead-letter" }];
  const { ids, post } = await startLive(server, { name: "stopped", source: SHOP }, { ...SETUP, sinks });
  await post(IN_SNAPSHOT);
  await runUntil(ids.runId, ({ health }) => health?.sinks[0].position === 2 && health.sinks[0].lag === 1);
  await api.runs.stop.mutate({ id: ids.runId });
  await reaches(ids.runId, "stopped");
  const backup = await api.backups.create.mutate({ runId: ids.runId });
  hook.close().closeAllConnections();
  return { ...ids, connectionId, backupId: backup.id };
}

/** It is left running, with a snapshot and a log after it. */
async function writeLiveRun(server, job, setup) {
  const { api, reaches } = server;
  const { ids, post } = await startLive(server, job, setup);
  await post(IN_SNAPSHOT);
  await api.runs.stop.mutate({ id: ids.runId });
  await reaches(ids.runId, "stopped");
  await api.runs.resume.mutate({ id: ids.runId });
  await reaches(ids.runId, "running");
  await post(IN_LOG);
  return ids;
}

async function startLive({ api, request, reaches }, job, setup) {
  const { id: jobId } = await api.jobs.create.mutate(job);
  const { secret: token } = await api.tokens.create.mutate({ jobId, label: "till", scope: "ingest" });
  const { id: runId } = await api.runs.start.mutate({ jobId, ...LIVE, ...setup });
  await reaches(runId, "running");
  async function post(orders) {
    for (const order of orders) {
      const headers = { authorization: `Bearer ${token}`, "idempotency-key": order.id };
      await request(`/jobs/${job.name}/streams/orders`, { method: "POST", headers, body: JSON.stringify(order) });
    }
  }
  return { ids: { jobId, runId, token }, post };
}
