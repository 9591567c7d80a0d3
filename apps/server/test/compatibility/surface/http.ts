import { join } from "node:path";
import { expect } from "vitest";
import { createApp } from "../../../dist/http/app.js";
import { createLog } from "../../../dist/operations/log.js";
import { DEFAULT_SETTINGS } from "../../../dist/server-settings.js";
import { eventually, serve } from "../../harness.ts";

const JOB = `
import { job, t } from "millrace";
console.log("This gives the run a log");
export default job("clicks", (j) => {
  const counts = j.table("counts", { key: { id: t.int }, columns: { n: t.int.default(0) } });
  const clicks = j.stream("clicks", { id: t.int });
  clicks.transact("count", { access: (op) => ({ n: op.modify(counts, (c) => c.id, (row) => ++row.n) }) }).output("out");
  j.query("seen", { id: t.int }, "Select id From clicks").output("ids");
});`;

/** A server whose one run has all that a route or a metric can be about. */
export async function busyServer() {
  const server = await serve();
  const sinks = [{ kind: "file", output: "out", path: join(server.cwd, "out.jsonl") }];
  const { id: jobId } = await server.api.jobs.create.mutate({ name: "clicks", source: JOB });
  const run = await server.api.runs.start.mutate({ jobId, inputs: { clicks: { kind: "http" } }, sinks });
  const tokenFor = async (scope) => (await server.api.tokens.create.mutate({ jobId, label: scope, scope })).secret;
  const tokens = { ingest: await tokenFor("ingest"), read: await tokenFor("read"), server: server.token };
  await server.runIs(run, { status: "running" });
  const call = (token, method, path, body?) =>
    server.request(path, { method, body, headers: { authorization: `Bearer ${tokens[token]}` } });
  await call("ingest", "POST", "/jobs/clicks/streams/clicks", '{"id":1}');
  return { ...server, call };
}

/** Express lists its routes. The others, and the kinds of download, are asked for. */
export async function routeFacts({ call }): Promise<string[]> {
  const asked = [
    ["ingest", "POST", "/jobs/clicks/streams/clicks", '{"id":1}'],
    ["read", "GET", "/jobs/clicks/tables/counts/1"],
    ["ingest", "POST", "/write?db=clicks", "clicks id=1i"],
    ["ingest", "POST", "/api/v2/write?bucket=clicks", "clicks id=1i"],
    ["ingest", "POST", "/query?q=CREATE+DATABASE+clicks"],
    ["ingest", "GET", "/ping"],
    ["ingest", "HEAD", "/ping"],
    ["server", "GET", "/trpc/info"],
    ["server", "POST", "/uploads?name=clicks.csv", "id\n1\n"],
    ["server", "GET", "/downloads/1/output?format=csv&name=out"],
    ["server", "GET", "/downloads/1/dead-letters?name=out"],
    ...["output", "state", "problems", "log"].map((kind) => ["server", "GET", `/downloads/1/${kind}`]),
  ];
  const facts = expressRoutes();
  for (const [token, method, path, body] of asked) {
    const response = await call(token, method, path, body);
    await response.arrayBuffer();
    facts.push(`${path} answers ${method} with ${response.status}, given the ${token} token`);
  }
  return facts;
}

function expressRoutes(): string[] {
  const settings = { ...DEFAULT_SETTINGS, token: "unused" };
  const app = createApp({
    settings,
    services: {},
    workspace: {},
    log: createLog("silent"),
    closing: new AbortController().signal,
  });
  const routesOf = ({ stack = [] }) =>
    stack.flatMap(({ route, handle }) =>
      route
        ? Object.keys(route.methods).map((method) => `${route.path} takes ${method.toUpperCase()}`)
        : routesOf(handle),
    );
  return routesOf(app.router);
}

export async function metricFacts({ api, download }): Promise<string[]> {
  // The figures of a run come with its reports.
  await eventually(async () => {
    const { points } = await api.history.range.query({ runId: 1 });
    expect(points.some(({ latencyMs }) => latencyMs.transactions)).toBe(true);
  });
  const text = await download("/metrics");
  return [...text.matchAll(/^# TYPE (millrace_\w+) (\w+)$/gm)].flatMap(([, name, type]) => {
    const labels = new RegExp(`^${name}\\{(.*)\\}`, "m").exec(text)?.[1].match(/\w+(?==")/g) ?? [];
    return `${name} is a ${type}${labels.length > 0 ? ` by ${labels.sort().join(", ")}` : ""}`;
  });
}
