import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { problemSheet } from "../src/downloads/sheets.ts";
import { AbortLog, readAbortLines } from "../src/runs/records/abort-log.ts";
import { KeptFile } from "../src/runs/records/kept-file.ts";
import { ProblemLog } from "../src/runs/records/problem-log.ts";
import { Tail } from "../src/runs/records/tail.ts";
import { eventually, newDir, serve } from "./harness.ts";

/** Event 1 takes the only ticket, and every later one finds none. */
const TICKETS = `import { abort, job, t } from "millrace";
export default job("tickets", (j) => {
  const shows = j.table("shows", { key: { id: t.int }, columns: { left: t.int.default(1) } });
  const asks = j.stream("asks", { n: t.int });
  asks.transact("buy", { access: (op) => ({
    take: op.modify(shows, () => 7, (show) => (show.left > 0 ? --show.left : abort("sold out", { show: 7n }))),
  }) }).output("sales");
  asks.generator("queue", { events: 12_000 }, (draw) => ({ n: draw.index + 1 }));
});`;

let server;
beforeAll(async () => void (server = await serve()));
const about = ({ id, ts, batch }) => ({ id, ts, batch });

test("a tail keeps the last items of any pieces, and makes no others", () => {
  const tail = new Tail();
  let [count, made] = [0, 0];
  for (const length of [3, 0, 96, 1, 1, 5000, 60, 60]) {
    const first = count;
    tail.add(length, (at) => (made++, first + at));
    count += length;
    if (length === 5000) continue;
    expect(tail.read()).toEqual(Array.from({ length: count }, (_, at) => at).slice(-100));
  }
  expect(made).toBe(261);
  tail.add(3, () => "x".repeat(2 ** 18));
  expect(tail.read()).toHaveLength(1);
});

test("the file of problems has a bound for each kind, and says once what it leaves out", () => {
  const path = join(newDir(), "problems");
  const [file, holds] = [new KeptFile(path), {}];
  const late = (ts) => ({ kind: "late", input: "in", ts, frontier: 9, event: "{}" });
  const log = new ProblemLog(file, holds, {}, 100);
  for (const ts of [1, 2, 3, 4]) log.add(late(ts));
  const resumed = new ProblemLog(file, { ...holds }, log.save(), 100);
  resumed.add(late(5));
  resumed.add({ kind: "error", ts: 6 });
  file.flush();
  const lines = readFileSync(path, "utf8").trimEnd().split("\n");
  const leftOut = expect.stringContaining("first 2 late events");
  expect(lines.map((line) => JSON.parse(line))).toEqual([
    late(1),
    late(2),
    { kind: "late", leftOut },
    { kind: "error", ts: 6 },
  ]);
  expect(problemSheet("late").lineOf(lines[2])).toEqual(leftOut);
  expect(holds).toEqual({ late: 2 });
});

test("the file of aborts says its version once, and a later one is refused", async () => {
  const path = join(newDir(), "aborts");
  const saved = new AbortLog(path, null).save();
  new AbortLog(path, null, saved).save();
  expect([readFileSync(path, "utf8"), await readAbortLines(path)]).toEqual(['{"version":1}\n', []]);
  writeFileSync(path, '{"version":2}\n');
  await expect(readAbortLines(path)).rejects.toThrow("newer Millrace");
});

test("an ended run has its last rows, its first and last aborts, its table, and the writer behind an abort", async () => {
  const { data } = server.api;
  const { id } = await server.runEnded(await server.start(TICKETS, { settings: { batchSize: 200 }, durable: false }));
  const rows = await data.latestRows.query({ runId: id, output: "sales" });
  expect([rows.length, rows.at(-1)]).toEqual([100, { index: 11_999, ts: 12_000, cells: ["false", "sold out"] }]);
  expect(await data.latestRows.query({ runId: id, output: "sales", after: 11_998 })).toEqual(rows.slice(-1));
  const found = await data.aborts.query({ runId: id, search: 'SOLD "show":7 "n":9000}' });
  const { transaction } = await data.why.query({ runId: id, about: about(found.aborts[0]) });
  expect([found.aborts[0].data, transaction.data]).toEqual(['{"show":7}', '{"show":7}']);
  expect(found).toMatchObject({
    listed: 10_000,
    isFull: true,
    matches: 1,
    aborts: [{ ts: 9000, failed: "take", isError: false }],
  });
  const { aborts } = await data.aborts.query({ runId: id, isLatest: true });
  expect(aborts.map(({ ts }) => ts)).toEqual(rows.map(({ ts }) => ts).reverse());
  expect((await data.table.query({ runId: id, table: "shows" })).rows).toEqual([
    { key: "7", cursor: ["7"], cells: ["7", "0"] },
  ]);

  const writes = [{ event: '{"n":1}', before: null, after: '{"left":0}' }];
  for (const subject of [about(aborts[0]), { table: "shows", key: "7" }]) {
    expect(await data.why.query({ runId: id, about: subject })).toMatchObject({
      foundIn: "replay",
      gap: null,
      rows: [{ writes }],
    });
  }
  await expect(data.why.query({ runId: id, about: { table: "seats", key: "7" } })).rejects.toThrow('table "seats"');
});

test("a run with live input answers from its batches or its log, through a redeploy, and says where they end", async () => {
  const { data, runs, jobs } = server.api;
  const { id, jobId } = await server.start(TICKETS, { inputs: { asks: { kind: "http" } } });
  const job = await jobs.get.query({ id: jobId });
  const { secret } = await server.api.tokens.create.mutate({ jobId, label: "posts", scope: "ingest" });
  const post = async (n) => {
    await server.runIs({ id }, { status: "running" });
    const headers = { authorization: `Bearer ${secret}`, "content-type": "application/json" };
    const response = await server.request(`/jobs/${job.name}/streams/asks`, {
      method: "POST",
      headers,
      body: `{"n":${n}}`,
    });
    expect(response.ok, await response.text()).toBe(true);
    await eventually(async () => expect((await data.latestRows.query({ runId: id, output: "sales" })).length).toBe(n));
    const [abort] = (await data.aborts.query({ runId: id, isLatest: true })).aborts;
    return abort && data.why.query({ runId: id, about: about(abort) });
  };
  const known = { foundIn: "retained", gap: null, rows: [{ writes: [{ event: '{"n":1}', batch: 1 }] }] };
  await post(1);
  const { transaction, ...second } = await post(2);
  expect(second).toMatchObject(known);
  const fromLog = await data.why.query({ runId: id, about: { ...about(transaction), batch: null } });
  expect(fromLog).toMatchObject({ foundIn: "log", gap: null, rows: [{ writes: [{ event: '{"n":1}' }] }] });
  expect(await data.table.query({ runId: id, table: "shows", search: "7" })).toMatchObject({ matches: 1 });

  const { version } = await jobs.save.mutate({
    id: jobId,
    source: TICKETS.replace("sold out", "none"),
    version: job.version,
  });
  await runs.redeploy.mutate({ id, version });
  expect(await post(3)).toMatchObject({
    transaction: { reason: "none" },
    rows: [{ writes: [], end: "unknown" }],
    gap: `Batch 2 ran under other code or parameters. The run's log doesn't go back that far. The run can't be replayed from its start: "asks" reads live input.`,
  });
  expect(await data.why.query({ runId: id, about: { batch: 2, index: 0 } })).toMatchObject({
    ...known,
    source: TICKETS,
  });
  await runs.stop.mutate({ id });
  await server.runEnded({ id });
  expect((await data.table.query({ runId: id, table: "shows" })).rows).toMatchObject([{ cells: ["7", "0"] }]);
});

test("a generator's run that was redeployed is not replayed", async () => {
  const { data, runs, jobs } = server.api;
  const inputs = { asks: { kind: "generator", rate: 20 } };
  const { id, jobId } = await server.runIs(await server.start(TICKETS, { inputs }), { status: "running" });
  const abort = await eventually(async () => about((await data.aborts.query({ runId: id })).aborts[0]));
  const why = () => data.why.query({ runId: id, about: { ...abort, batch: null } });
  expect(await why()).toMatchObject({ foundIn: "replay", gap: null });
  const { version } = await jobs.save.mutate({ id: jobId, source: TICKETS.replace("> 0", "> -5"), version: 1 });
  await runs.redeploy.mutate({ id, version });
  expect(await why()).toMatchObject({ transaction: null, gap: expect.stringContaining("it was redeployed") });
  await runs.stop.mutate({ id });
});

test("a CQL job's table can be paged, and its latest changes are the last of its download", async () => {
  const source = `CREATE TABLE Rates (price DECIMAL(8, 2), code TEXT PRIMARY KEY);
    CREATE STREAM Sales (code TEXT, n BIGINT);
    CREATE QUERY totals AS Select code, Sum(n) As total From Sales Group By code;`;
  const sales = Array.from({ length: 30_000 }, (_, at) => `c${at % 7},${2 ** 40 + at}`);
  const inputs = {
    Rates: await server.upload("rates.csv", "price,code\n2.50,b\n1.25,a\n"),
    Sales: await server.upload("sales.csv", ["code,n", ...sales].join("\n")),
  };
  const job = await server.api.jobs.create.mutate({ source, language: "cql" });
  const { id, downloads } = await server.runEnded(await server.api.runs.start.mutate({ jobId: job.id, inputs }));
  const { rows } = await server.api.data.table.query({ runId: id, table: "Rates" });
  expect(rows.map(({ cells }) => cells.join())).toEqual(["a,1.25", "b,2.50"]);
  const lines = (await server.download(downloads.output)).trimEnd().split("\n").slice(-100);
  const latest = await server.api.data.latestRows.query({ runId: id, output: "totals" });
  expect(latest.map(({ ts, diff, cells }) => [ts, diff, ...cells])).toEqual(
    lines.map((line) => JSON.parse(line)).map(({ ts, diff, row }) => [ts, diff, row.code, String(row.total)]),
  );
});
