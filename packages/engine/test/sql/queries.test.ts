import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compileJob, SqlEngine, sqlResultLines } from "@millrace/engine";
import { decimal } from "@millrace/engine/api";
import { afterAll, beforeAll, expect, test } from "vitest";
import { compile, jobOf, observe, range } from "../support/run-job.ts";

const root = mkdtempSync(join(tmpdir(), "millrace-sql-"));
const engine = new SqlEngine();
const HOUR = 3_600_000;
const ODD = `it's "odd"`;
const archives = [{ name: "history", folder: join(root, "an [odd]* archive's") }];
let source;

const EVENT = {
  id: 1,
  big: 2n ** 63n - 1n,
  price: decimal("-1234567890123456.78"),
  ratio: NaN,
  note: "=1+1",
  extra: { a: [1, null] },
  items: [{ sku: "é\n", qty: 2 ** 53 - 1 }],
};

beforeAll(async () => {
  const job = jobOf(`
    const columns = { big: t.bigint, price: t.decimal(18, 2), ratio: t.float, note: t.text.nullable, extra: t.json };
    const events = j.stream("events", { ts: t.timestamp, id: t.int, ...columns, items: t.list({ sku: t.text, qty: t.int }) }, { time: "ts" });
    const latest = j.table(${JSON.stringify(ODD)}, { key: { id: t.int }, columns: { big: t.bigint.default(0n), select: t.text.nullable } });
    events.transact("keep", {
      access: (op) => ({ kept: op.modify(latest, (e) => e.id, (row, e) => { row.big = e.big; row.select = e.note; }) }),
      output: {}, postprocess: () => ({}),
    });
    events.output("out");`);
  const events = range(72, (hour) => ({ ...EVENT, ts: hour * HOUR + 5 }));
  const spec = {
    stream: "events",
    ...archives[0],
    retentionMs: 30 * HOUR,
    partitionMs: 12 * HOUR,
    downsample: { everyMs: 6 * HOUR },
  };
  const { run, problems } = await observe(await compile(job), {
    inputs: { events },
    archives: [spec],
    settings: { threads: 1 },
  }).result;
  expect(problems.at(0)).toBeUndefined();
  source = { job: run };
});

afterAll(async () => {
  await engine.close();
  rmSync(root, { recursive: true, force: true });
});

const rowsOf = async (sql, from = source) => (await engine.query(from, sql)).rows;
const textOf = async (sql, format) => [...sqlResultLines(await engine.query(source, sql), format)].join("");

test("values keep every digit on their way in and out", async () => {
  expect(await textOf("FROM history ORDER BY ts DESC LIMIT 1", "jsonl")).toBe(
    '{"ts":"1970-01-03T23:00:00.005Z","id":1,"big":9223372036854775807,"price":-1234567890123456.78,"ratio":"NaN",' +
      '"note":"=1+1","extra":{"a":[1,null]},"items":[{"sku":"é\\n","qty":9007199254740991}]}\n',
  );
  const made = `SELECT big::HUGEINT * 4 AS a, 0.1::FLOAT AS a, '1969-12-31 23:59:59.999999999'::TIMESTAMP_NS AS c,
    MAP {1: ['-inf'::DOUBLE]} AS d, (1, 'x') AS e, DATE '2020-02-29' AS f FROM "it's ""odd"""`;
  expect(await textOf(made, "jsonl")).toBe(
    '{"a":36893488147419103228,"a_1":0.1,"c":"1969-12-31T23:59:59.999999999Z","d":{"1":["-Infinity"]},"e":[1,"x"],"f":"2020-02-29"}\n',
  );
});

test("a CSV holds no formula, and tells null from empty text", async () => {
  const sql = `SELECT "select" AS "=x", -id AS n, '' AS empty, NULL AS nothing FROM "it's ""odd"""`;
  expect(await textOf(sql, "csv")).toBe(`'=x,n,empty,nothing\r\n'=1+1,-1,"",\r\n`);
});

test("an archive needs no job, and its aggregates make up for what has expired", async () => {
  expect((await engine.tables({ archives })).map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    "history archive",
    "history_downsampled downsampled",
  ]);
  const [[raw, expired]] = await rowsOf(
    "SELECT (SELECT count(*) FROM history), (SELECT sum(_count) FROM history_downsampled)",
    { archives },
  );
  expect(Number(expired)).toBeGreaterThan(0);
  expect(Number(raw) + Number(expired)).toBe(72);
});

test.each([
  ["ts >= '1970-01-03' AND ts < '1970-01-03 12:00:00.005'", 12],
  ["ts BETWEEN '1970-01-03T00:00:00.005Z' AND '1970-01-03 12:00:00.005'", 13],
  ["ts < '1970-01-03' OR id = 1", 36],
  ["ts NOT BETWEEN '1970-01-03' AND '1970-01-04'", 12],
])("a time filter loses no row: %s", async (filter, count) => {
  expect(await rowsOf(`SELECT count(*) FROM history WHERE ${filter}`)).toEqual([[String(count)]]);
});

test("nothing is written, and no other file is read", async () => {
  const [secret, made] = [join(root, "secret.csv"), join(root, "made")];
  writeFileSync(secret, "word\nswordfish\n");
  const refusals = {
    "is read-only": [
      `COPY (SELECT 1) TO '${made}'`,
      `ATTACH '${made}'`,
      `INSTALL '${made}'`,
      `LOAD '${made}'`,
      "SET enable_external_access = true",
      "PRAGMA version",
      "DELETE FROM history",
      "WITH gone AS (DELETE FROM history RETURNING *) FROM gone",
    ],
    "reads only tables and archives": [
      `FROM read_csv('${secret}')`,
      `SELECT (FROM Read_Text('${secret}') SELECT content)`,
      `FROM glob('${root}/*')`,
      "FROM query('SELECT 1')",
    ],
    "There is no table": [`FROM '${secret}'`],
    // The name passes for a local one, so this is DuckDB's own lock.
    "disabled by configuration|does not exist": [`FROM (WITH "${secret}" AS (SELECT 1) SELECT 1), "${secret}"`],
    "getenv does not exist": ["SELECT getenv('PATH')"],
    "one statement": ["SELECT 1; SELECT 2"],
  };
  for (const [cause, texts] of Object.entries(refusals))
    for (const sql of texts) await expect(engine.query(source, sql), sql).rejects.toThrow(new RegExp(cause));
  expect(existsSync(made)).toBe(false);
  expect(readFileSync(secret, "utf8")).toContain("swordfish");
  expect(
    await rowsOf("SELECT current_setting('enable_external_access'), current_setting('lock_configuration')"),
  ).toEqual([["false", "true"]]);
});

test("aggregates with rows from after the cut are not called aligned", async () => {
  const both = "SELECT count(*) + (SELECT sum(_count) FROM history_downsampled) FROM history";
  const upTo = (upToRow) => engine.query({ archives: [{ ...archives[0], upToRow }] }, both);
  expect(await upTo(36)).toMatchObject({ rows: [["36"]], isAligned: true });
  expect(await upTo(35)).toMatchObject({ isAligned: false });
});

test("an optional archive that can't be read fails only the queries that name it", async () => {
  const both = { archives: [...archives, { name: "broken", folder: root, isOptional: true }] };
  expect((await engine.tables(both)).map(({ name }) => name)).toEqual(["history", "history_downsampled"]);
  await expect(rowsOf("FROM broken", both)).rejects.toThrow("is no archive");
});

test("a query that waits its turn ends with its signal's reason, or with the engine", async () => {
  const [own, cancelling] = [new SqlEngine(), new AbortController()];
  const ask = (signal) => own.query({}, "SELECT 1", { signal }).catch(({ message }) => message);
  const answers = [...range(5, () => ask()), ask(cancelling.signal)];
  cancelling.abort(new Error("Enough"));
  await own.close();
  expect(await Promise.all(answers)).toEqual([...range(5, () => "The query was ended"), "Enough"]);
});

test("errors name the cause and the place", async () => {
  await expect(rowsOf("SELECT 'é'\nFROM histroy")).rejects.toThrow(
    `There is no table "histroy" at line 2, column 6. These can be queried: ${ODD}, history, history_downsampled`,
  );
  await expect(rowsOf("SELECT 'é',\n  1 + FROM history")).rejects.toThrow(/line 2, column 7.*syntax error/);
  await expect(rowsOf("SELECT nope FROM history")).rejects.toThrow(/"nope" not found[^]*LINE 1/);
});

test("each limit is named when it is hit, and the next query works", async () => {
  const endless = "SELECT sum(hash(range)) FROM range(1e15::BIGINT)";
  const few = await engine.query(source, "FROM range(1e15::BIGINT)", { maxRows: 3 });
  expect(few).toMatchObject({ rows: [["0"], ["1"], ["2"]], truncation: expect.stringContaining("3 (--max-rows") });
  expect((await engine.query(source, "FROM range(3)", { maxRows: 3 })).truncation).toBeNull();
  await expect(
    engine.query(source, "SELECT if(range < 9e5, 1, error('late')) FROM range(1e6::INT) WHERE range % 1000 = 0"),
  ).rejects.toThrow("late");

  const cancelling = new AbortController();
  const cutThenCancel = (wanted) =>
    source.job.cut(wanted).finally(() => setTimeout(() => cancelling.abort(new Error("Enough")), 50));
  await Promise.all([
    expect(engine.query({ job: { cut: cutThenCancel } }, endless, { signal: cancelling.signal })).rejects.toThrow(
      "Enough",
    ),
    expect(engine.query(source, endless, { timeLimitMs: 100 })).rejects.toThrow("time limit of 0.1 s (--time-limit"),
    expect(
      engine.query(source, "SELECT count(DISTINCT range) FROM range(1e9::BIGINT)", { memoryLimitBytes: 2 ** 25 }),
    ).rejects.toThrow("memory limit of 32 MiB (--max-memory"),
    expect(
      engine.query(source, "SELECT length(repeat('x', 3e8::BIGINT + range)) FROM range(2)", {
        memoryLimitBytes: 2 ** 25,
      }),
    ).rejects.toThrow("memory limit of 32 MiB"),
  ]);
  expect(await rowsOf("SELECT 1")).toEqual([["1"]]);
});

test("a data directory gives the declared tables and relations that its run gave", async () => {
  const script = `
    CREATE STREAM sales (item INT) TIMESTAMP BY ts;
    CREATE TABLE items (name TEXT, id INT PRIMARY KEY);
    CREATE QUERY sold AS SELECT name AS what FROM sales [Rows 3], items WHERE item = id;
    CREATE QUERY also AS SELECT name AS other FROM sales [Rows 3], items WHERE item = id;`;
  const inputs = {
    items: [
      { name: "tea", id: 1 },
      { name: "jam", id: 2 },
    ],
    sales: [2, 1, 2, 1].map((item, ts) => ({ ts, item })),
  };
  const dataDir = join(root, "state");
  const { run } = await observe(await compileJob({ source: script, fileName: "job.cql" }), { inputs, dataDir }).result;
  for (const job of [run, { dataDir }]) {
    expect(await rowsOf("FROM items ORDER BY id", { job })).toEqual([
      ["tea", "1"],
      ["jam", "2"],
    ]);
    expect(await rowsOf("SELECT list(what ORDER BY what), (SELECT min(other) FROM also) FROM sold", { job })).toEqual([
      ['["jam","tea","tea"]', "jam"],
    ]);
  }
});
