import { gzipSync } from "node:zlib";
import { InfluxDB, Point } from "@influxdata/influxdb-client";
import { beforeAll, expect, test } from "vitest";
import { archiveInputOf } from "../src/commands/run/archive-input.ts";
import { eventually, serve } from "./harness.ts";

const SOURCE = `
import { job, t } from "millrace";
export default job("metrics", (j) => {
  const point = {
    time: t.timestamp, time_ns: t.bigint, measurement: t.text, "the place": t.text, "a=b,c": t.float,
    count: t.bigint, size: t.bigint, ok: t.bool, note: t.text,
  };
  j.stream("points", point, { time: "time" }).output("allPoints");
  j.stream("cpu", { time: t.timestamp, load: t.float }, { time: "time" }).output("loads");
});`;
const NOTE = 'a "dry" day\nin C:\\temp\\';
const HTTP = { kind: "http" } as const;
let server, run, token, readToken;

beforeAll(async () => {
  server = await serve();
  const { id: jobId } = await server.api.jobs.create.mutate({ source: SOURCE, name: "metrics" });
  const create = async (scope) => (await server.api.tokens.create.mutate({ jobId, label: scope, scope })).secret;
  [token, readToken] = [await create("ingest"), await create("read")];
  run = await server.api.runs.start.mutate({
    jobId,
    inputs: { points: HTTP, cpu: HTTP },
    archives: [{ name: "history", stream: "points" }],
    settings: { threads: 1 },
  });
  await server.runIs(run, { status: "running" });
}, 60_000);

async function send(path, body, headers = { authorization: `Token ${token}` }, method = "POST") {
  const response = await server.request(path, { method, body, headers });
  const text = await response.text();
  return { status: response.status, body: text && JSON.parse(text), headers: Object.fromEntries(response.headers) };
}
const V1 = "/write?db=metrics&precision=s";
const V2 = "/api/v2/write?org=any&bucket=metrics&precision=s";

test("the official client writes every type and escape, and SQL gives the rows back", async () => {
  const writer = new InfluxDB({ url: server.url.origin, token }).getWriteApi("any", "metrics", "ns", {
    gzipThreshold: 0,
  });
  const point = (time, load) =>
    new Point("wea ther,é")
      .tag("the place", "San José, a=b")
      .floatField("a=b,c", load)
      .intField("count", -42)
      .uintField("size", "9223372036854775807")
      .booleanField("ok", load > 0)
      .stringField("note", NOTE)
      .timestamp(time);
  writer.writePoints([point("1700000000123456789", 1.5e-7), point("1700000000123456789", -2), point("999999", 3)]);
  await writer.close();
  const sql = "SELECT * EXCLUDE (time), epoch_ms(time) FROM history ORDER BY time_ns, ok";
  const row = (ns, load, ok, ms) => [
    ns,
    "wea ther,é",
    "San José, a=b",
    load,
    "-42",
    "9223372036854775807",
    ok,
    NOTE,
    ms,
  ];
  await eventually(async () => {
    const { rows } = await server.api.sql.run.mutate({ runId: run.id, sql });
    expect(rows.map((values) => values.with(3, Number(values[3])))).toEqual([
      row("999999", 3, "true", "0"),
      row("1700000000123456789", -2, "false", "1700000000123"),
      row("1700000000123456789", 1.5e-7, "true", "1700000000123"),
    ]);
  });
});

test("a token is taken wherever agents put it", async () => {
  const basic = { authorization: `Basic ${btoa(`anyone:${token}`)}` };
  const ways = [
    [V1, basic],
    [`${V1}&rp=autogen&u=anyone&p=${token}`, {}],
    [V2, { authorization: `Bearer ${token}` }],
    ["/api/v2/write?bucket=metrics/autogen&precision=s", { authorization: `Token anyone:${token}` }],
  ];
  for (const [path, headers] of ways)
    expect((await send(path, "cpu load=1 1700000000", headers)).status, path).toBe(204);
  const zipped = { ...basic, "content-encoding": "gzip" };
  expect((await send(V1, gzipSync("cpu load=1 1700000000"), zipped)).status).toBe(204);
  expect((await send(V1, "cpu load=1 1700000000", zipped)).status).toBe(400);
  expect((await send("/query", 'q=CREATE+DATABASE+"metrics"', basic)).body).toEqual({ results: [{ statement_id: 0 }] });
  expect((await send("/query", "q=SELECT+1", basic)).status).toBe(400);
  for (const method of ["GET", "HEAD"])
    expect(await send("/ping", undefined, {}, method)).toMatchObject({
      status: 204,
      headers: { "x-influxdb-version": "1.8.0" },
    });
});

test("refusals have the form of each version", async () => {
  const as = (secret) => ({ authorization: `Token ${secret}` });
  expect(await send(V1, "", {})).toMatchObject({
    status: 401,
    body: { error: expect.stringContaining("authorization failed") },
  });
  expect(await send(V2, "", as(server.token))).toMatchObject({ status: 401, body: { code: "unauthorized" } });
  expect(await send(V2, "", as(readToken))).toMatchObject({ status: 403, body: { code: "forbidden" } });
  expect((await send("/write?db=other", "")).status).toBe(403);
  expect((await send("/write", "")).body.error).toContain("database is required");
  expect((await send("/write?db=metrics&precision=d", "")).status).toBe(400);
  expect((await send(V1, undefined, {}, "GET")).status).toBe(405);
  expect((await send(V1, "")).status).toBe(204);
  expect(await send(V2, "cpu load=1\n".repeat(100_001))).toMatchObject({
    status: 413,
    body: { code: "request too large" },
  });
  const message = "unable to parse 'cpü': it has no fields (line 1)";
  expect(await send(V2, "cpü")).toMatchObject({ status: 400, body: { code: "invalid", message } });
  expect(await send(V1, "cpü")).toMatchObject({ status: 400, body: { error: message } });
});

test("a partial write names each point that it dropped", async () => {
  const body = 'cpu load=1 1700000010\ncpu load="high" 1700000010\ncpu load=2 1600000000\ncpu';
  const message = expect.stringMatching(
    /^partial write: line 2: "load" of "cpu".*\nline 3: it is late.*\nunable to parse 'cpu'.* dropped=3$/,
  );
  expect(await send(V1, body)).toMatchObject({ status: 400, body: { error: message } });
  expect(await send(V2, body)).toMatchObject({ status: 422, body: { code: "unprocessable entity", message } });
  await server.runIs(run, { totals: { late: 2 } });
});

test("agents are told to come back while the job isn't running", async () => {
  await server.api.runs.stop.mutate({ id: run.id });
  await eventually(async () =>
    expect(await send(V2, "")).toMatchObject({
      status: 503,
      body: { code: "unavailable" },
      headers: { "retry-after": "1" },
    }),
  );
});

test("a range of what was written can be replayed into another job", async () => {
  const source = `import { job, t } from "millrace";
    export default job("again", (j) => { j.stream("old", { time: t.timestamp }, { time: "time" }).output("out"); });`;
  const replay = await server.start(source, {
    inputs: { old: { kind: "archive", name: "history", fromTs: 1 } },
    settings: { threads: 1 },
  });
  expect(await server.runEnded(replay)).toMatchObject({ failure: null, totals: { events: 2 } });
  expect(archiveInputOf("old", "archive:a#b#from=1970-01-02&to=86400001")).toEqual({
    kind: "archive",
    folder: "a#b",
    fromTs: 86_400_000,
    toTs: 86_400_001,
  });
  expect(() => archiveInputOf("old", "archive:a#from=soon")).toThrow("from is a time");
});
