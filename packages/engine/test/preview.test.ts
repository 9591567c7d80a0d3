import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { compileJob, openDuckDb, previewJob } from "@millrace/engine";

const dir = mkdtempSync(join(tmpdir(), "millrace-test-"));
afterAll(() => rmSync(dir, { recursive: true }));

async function preview(source, options = {}) {
  const fileName = source.startsWith("CREATE") ? "job.cql" : "job.ts";
  const text =
    fileName === "job.cql"
      ? source
      : `import { job, t } from "millrace";\nexport default job("p", (j) => {\n${source}\n});`;
  const outcome = await previewJob(await compileJob({ source: text, fileName }), { timeLimitMs: 60_000, ...options });
  const part = (kind, label?) =>
    outcome.parts.find((each) => each.kind === kind && each.label === (label ?? each.label));
  return { ...outcome, part, cells: (kind, label?) => part(kind, label).rows.map(({ cells }) => cells) };
}

const NUMBERS = `const s = j.stream("s", { n: t.int }).generator("count", { events: 1e9 }, (draw) => ({ n: draw.index }));`;

test("every operator's rows and the final tables are those of a loop over the sample", async () => {
  const { part, cells, problems, inputs, failure } = await preview(
    `${NUMBERS}
    const sums = j.table("sums", { key: { k: t.int }, columns: { sum: t.bigint.default(2n ** 60n) } });
    s.filter((e) => e.n % 2 === 1)
      .map({ k: t.int, n: t.int }, (e) => { if (e.n === 7) throw new Error("seven"); return { k: e.n % 3, n: e.n }; })
      .transact("add", { access: (op) => { op.modify(sums, (e) => e.k, (row, e) => { row.sum += BigInt(e.n); }); } });`,
    { events: 700 },
  );
  const odd = Array.from({ length: 350 }, (_, at) => 2 * at + 1);
  const mapped = odd.filter((n) => n !== 7);
  const sumOf = (k) => mapped.filter((n) => n % 3 === k).reduce((sum, n) => sum + BigInt(n), 2n ** 60n);
  expect(failure).toBeNull();
  expect(inputs).toEqual([{ name: "s", from: "generator", label: "count" }]);
  expect(["source", "filter", "map", "transact"].map((kind) => part(kind).total)).toEqual([700, 350, 349, 349]);
  expect(cells("filter")).toEqual(odd.slice(0, 100).map((n) => [`${n}`]));
  expect(cells("map")).toEqual(mapped.slice(0, 100).map((n) => [`${n % 3}`, `${n}`]));
  expect(cells("table")).toEqual([0, 1, 2].map((k) => [`${k}`, `${sumOf(k)}`]));
  expect(problems).toMatchObject([{ message: "seven", location: { line: 6 }, event: '{"n":7}' }]);
});

test("a query's inner operators show their changes, and a relation its final rows", async () => {
  const { parts, part, cells } = await preview(
    `CREATE STREAM S (v INT) TIMESTAMP BY ts GENERATE 3 ROWS AS (n As ts, n + 10 As v);
     CREATE TABLE T (v INT PRIMARY KEY) GENERATE 5 ROWS AS (n As v);
     CREATE QUERY total AS Select Sum(v) As total From S [Rows 2];`,
  );
  const changes = (kind) =>
    part(kind)
      .rows.map(({ ts, diff, cells }) => `${ts}: ${diff} × ${cells}`)
      .sort();
  expect(changes("window")).toEqual(["0: 1 × 10", "1: 1 × 11", "2: -1 × 10", "2: 1 × 12"]);
  expect(changes("output")).toEqual(["0: 1 × 10", "1: -1 × 10", "1: 1 × 21", "2: -1 × 21", "2: 1 × 23"]);
  expect(parts.map(({ kind }) => kind).join(" ")).toMatch(/source.*window.*aggregate.*output/);
  expect(cells("relation", "total")).toEqual([["23"]]);
  expect(part("table", "T").total).toBe(5);
});

test("a file gives its first records, in time order, and what comes after them is not read", async () => {
  const job = `j.stream("s", { ts: t.int }, { time: "ts" }).output("out"); j.stream("other", { n: t.int });`;
  const [csv, parquet] = [join(dir, "head.csv"), join(dir, "head.parquet")];
  writeFileSync(csv, `ts\n30\nbad\n10\n20\nworse\n1\n${"5\n".repeat(600_000)}`);
  const fromCsv = await preview(job, {
    events: 4,
    inputs: { s: { kind: "file", path: csv }, gone: { kind: "generator" } },
  });
  expect(fromCsv.cells("output")).toEqual([["10"], ["20"], ["30"]]);
  expect(fromCsv.problems).toMatchObject([{ kind: "rejected", line: 3 }]);
  expect(fromCsv.inputs).toMatchObject([{ from: "file" }, { name: "other", from: "nothing" }]);

  const duckDb = await openDuckDb();
  await (await duckDb.connect()).run(`COPY (SELECT 100 - range AS ts FROM range(50)) TO '${parquet}'`);
  const fromParquet = await preview(job, { events: 2, inputs: { s: { kind: "file", path: parquet } } });
  expect(fromParquet.cells("output")).toEqual([["99"], ["100"]]);
  await expect(preview(job)).rejects.toThrow("No stream has a generator or a file");
});

test("SQL runs on a scratch database, no function is called, and no other file can be attached", async () => {
  const { standIns, cells } = await preview(
    `${NUMBERS}
    j.prepareDatabase("CREATE TABLE seen (n INT)");
    s.invoke("keep", { sql: ["INSERT INTO seen VALUES (:n)", "SELECT count(*) AS c FROM seen"], row: { c: t.int }, key: () => 1 }).output("kept");
    s.invoke("post", { call: async () => { globalThis.wasCalled = true; return { id: 1 }; }, row: { id: t.int } }).output("posted");`,
    { events: 2 },
  );
  expect(standIns).toEqual([
    { kind: "scratch-database", operators: ["keep"] },
    { kind: "skipped-function", operators: ["post"] },
  ]);
  expect(cells("output", "kept").map(([, count]) => count)).toEqual(["1", "2"]);
  expect(cells("output", "posted")[1]).toEqual(["1", null, "0", null]);
  expect(globalThis.wasCalled).toBeUndefined();

  const attach = `${NUMBERS} s.invoke("reach", { sql: "attach '${join(dir, "real.db")}' AS real" });`;
  await expect(preview(attach)).rejects.toThrow("A preview runs no ATTACH");
  expect(readdirSync(dir)).not.toContain("real.db");
});

test("a job that is too slow, or whose generator throws, says why and keeps what it had done", async () => {
  const endless = await preview(
    `j.stream("s", { ts: t.int }, { time: "ts" }).generator("far", { events: 2 }, (draw) => ({ ts: draw.index * 1e13 })); j.ticks(1).output("ticks");`,
    { timeLimitMs: 300 },
  );
  expect(endless.failure.message).toContain("stopped after 0.3 s");
  expect(endless.part("output").rows.length).toBeLessThanOrEqual(100);

  const thrown = await preview(
    `j.stream("s", { n: t.int }).generator("bad", { events: 2 },\n() => { throw new Error("no"); });`,
  );
  expect(thrown.failure).toMatchObject({
    message: 'The generator of "s" failed at event 0: no',
    location: { line: 4 },
  });
});
