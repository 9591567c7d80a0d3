import { beforeAll, expect, test } from "vitest";
import { eventually, serve } from "./harness.ts";

const LATEST = `CREATE STREAM S (k TEXT, v BIGINT) TIMESTAMP BY ts
  GENERATE 1000000000 ROWS AS ('a' As k, n As v, n As ts);
CREATE QUERY latest AS Select k, v From S [Partition By k Rows 1];
`;

let server, api;
beforeAll(async () => {
  server = await serve();
  api = server.api;
});

async function start(setup) {
  const job = await api.jobs.create.mutate({ language: "cql", source: LATEST });
  return api.runs.start.mutate({ jobId: job.id, ...setup });
}

test("a CQL job's errors and warnings have their place, and a blank one has none", async () => {
  const check = (source) => api.jobs.check.mutate({ language: "cql", source });
  const [blank, misspelt, unbounded] = await Promise.all([
    api.jobs.create.mutate({ language: "cql" }).then(({ source }) => check(source)),
    check(LATEST.replace("k, v From", "k, vv From")),
    check(LATEST.replace("k, v From S [Partition By k Rows 1]", "Distinct v From S")),
  ]);
  expect(blank).toMatchObject({ diagnostics: [], description: { warnings: [], outputs: [{ isRelation: true }] } });
  expect(misspelt).toMatchObject({ description: null, diagnostics: [{ location: { line: 3, column: 34 } }] });
  expect(unbounded.description.warnings).toMatchObject([{ message: expect.stringContaining("without bound") }]);
});

test("a relation keeps its changes and its final rows, with every digit", async () => {
  const file = "ts,k,v\n1,a,1\n2,b,9223372036854775807\n3,a,21400000008726127\n";
  const { id } = await server.runEnded(await start({ inputs: { S: await server.upload("s.csv", file) } }));
  const { rows } = await api.runs.output.query({ id, output: "latest" });
  expect(rows.map(({ ts, diff, cells }) => [ts, diff, ...cells])).toEqual([
    [1, 1, "a", "1"],
    [2, 1, "b", "9223372036854775807"],
    [3, -1, "a", "1"],
    [3, 1, "a", "21400000008726127"],
  ]);
  const final = await api.runs.relation.query({ id, output: "latest" });
  expect(final.rows.sort()).toEqual([rows[3].cells, rows[1].cells]);
  const { operators } = await api.runs.queries.query({ id });
  expect(operators[0]).toMatchObject({ queries: ["latest"], rowsIn: 3, rowsOut: 4 });
});

test("queries are added to a running job and removed, and their output stays", async () => {
  const { id } = await start({ inputs: { S: { kind: "generator", rate: 500 } }, settings: { scheduler: "chain" } });
  const rowsOf = (output) => api.runs.output.query({ id, output });
  const names = async () => (await api.runs.queries.query({ id })).queries.map(({ name }) => name);
  await eventually(async () => expect((await api.runs.relation.query({ id, output: "latest" })).total).toBe(1));

  const faulty = await api.runs.addQuery.mutate({ id, text: "\nSelect w From S" });
  expect(faulty).toMatchObject({ added: [], diagnostics: [{ location: { line: 2, column: 8 } }] });
  const { added } = await api.runs.addQuery.mutate({ id, text: "CREATE QUERY copy AS Select v From S" });
  expect(await names()).toEqual(["latest", "copy"]);
  await eventually(async () => expect((await rowsOf("copy")).rows[0].cells).toEqual([`${added[0].startTime}`]));

  await api.runs.removeQuery.mutate({ id, name: "latest" });
  await expect(api.runs.removeQuery.mutate({ id, name: "latest" })).rejects.toMatchObject({
    data: { code: "BAD_REQUEST" },
  });
  expect(await api.runs.relation.query({ id, output: "latest" })).toBeNull();
  const { total } = await rowsOf("latest");
  await api.runs.removeQuery.mutate({ id, name: "copy" });
  await api.runs.addQuery.mutate({ id, text: "CREATE QUERY copy AS Select k, 7 As seven From S" });
  await eventually(async () => expect((await rowsOf("copy")).rows[0].cells).toEqual(["a", "7"]));

  await api.runs.reconfigure.mutate({ id, settings: { scheduler: "greedy" } });
  await api.runs.stop.mutate({ id });
  expect((await server.runEnded({ id })).status).toBe("stopped");
  expect([await names(), total > 0, (await rowsOf("latest")).total]).toEqual([["copy"], true, total]);
  const { points, marks } = await api.history.range.query({ runId: id, stepMs: 2 ** 50 });
  expect(points).toMatchObject([{ queries: { schedulers: { greedy: expect.any(Number) } } }]);
  expect(points[0].latencyMs.queries.p50).toBeLessThanOrEqual(points[0].latencyMs.queries.max);
  expect(marks.map(({ text }) => text)).toEqual(expect.arrayContaining(["Removed latest", "scheduler greedy"]));
  await expect(api.runs.addQuery.mutate({ id, text: "Select v From S" })).rejects.toThrow("has ended");
});

test("in a TypeScript job, a relation's rows are found under its output's name", async () => {
  const source = `import { job, t } from "millrace";
export default job("count", (j) => {
  j.stream("s", { n: t.int }).generator("three", { events: 3 }, (draw) => ({ n: draw.index }));
  j.query("counting", { total: t.int }, "Select Count(*) As total From s [Rows 10]").output("totals");
});`;
  const { id, failure } = await server.runEnded(await server.start(source));
  expect(failure).toBeNull();
  expect((await api.runs.relation.query({ id, output: "totals" })).rows).toEqual([["3"]]);
});
