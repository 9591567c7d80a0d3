import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { fieldsOf, t } from "../../src/columns/column-type.ts";
import { recordAt } from "../../src/columns/rows.ts";
import { openDuckDb } from "../../src/duckdb/open.ts";
import { inferSchema, readFile, readLive, recordToJson } from "../../src/formats/index.ts";

const root = mkdtempSync(join(tmpdir(), "millrace-parquet-"));
const folder = join(root, "at=it's [1]");
mkdirSync(folder);
const connection = await (await openDuckDb({ threads: "1" })).connect();
afterAll(() => rmSync(root, { recursive: true }));

let files = 0;
async function parquetOf(select) {
  const path = join(folder, `file-${files++}`);
  await connection.run(`COPY (${select}) TO '${path.replaceAll("'", "''")}' (FORMAT parquet, ROW_GROUP_SIZE 4096)`);
  return path;
}

async function read(path, schema, timeField = null, options = {}) {
  const fields = fieldsOf(schema);
  const result = { records: [], texts: [], lines: [], rejected: [] };
  for await (const { rows, lines, rejected } of readFile(path, {
    input: "s",
    label: "f",
    fields,
    timeField,
    options,
  })) {
    for (let at = 0; at < rows.length; at++) result.records.push(recordAt(fields, rows, at));
    result.lines.push(...Array.from(lines));
    result.rejected.push(...rejected);
  }
  return { ...result, texts: result.records.slice(0, 5).map((record) => recordToJson(fields, record)) };
}

const EVERY_TYPE = `SELECT '1969-12-31 23:59:59.9995'::TIMESTAMP AS "Seen At", '2001-02-03 04:05:06.123456789'::TIMESTAMP_NS AS fine,
  DATE '2001-02-03' AS day, 9223372036854775807 AS big, 7::TINYINT AS small, 1234567890123456.78::DECIMAL(18,2) AS price,
  'nan'::DOUBLE AS odd, true AS ok, 'é😀' AS word, NULL::INT AS nothing, '{"a":[1]}'::JSON AS doc,
  [{'id': 9007199254740993, 'cost': 0.10::DECIMAL(4,2)}] AS items, 18446744073709551615::UBIGINT AS huge`;

test("values are exact, and columns are matched as in other files", async () => {
  const schema = {
    seen_at: t.timestamp,
    fine: t.bigint,
    day: t.timestamp,
    big: t.bigint,
    small: t.float,
    price: t.decimal(18, 2),
    odd: t.float,
    ok: t.bool,
    word: t.enum("é😀"),
    nothing: t.int.default(4),
    doc: t.json,
    items: t.list({ id: t.bigint, cost: t.decimal(6, 3) }),
    huge: t.text,
    at: t.text.nullable,
  };
  expect((await read(await parquetOf(EVERY_TYPE), schema, "seen_at")).texts).toEqual([
    '{"seen_at":"1969-12-31T23:59:59.999Z","fine":981173106123456789,"day":"2001-02-03T00:00:00.000Z",' +
      '"big":9223372036854775807,"small":7,"price":1234567890123456.78,"odd":"NaN","ok":true,"word":"é😀","nothing":4,' +
      '"doc":{"a":[1]},"items":[{"id":9007199254740993,"cost":0.100}],"huge":"18446744073709551615","at":null}',
  ]);
});

test("the inferred columns hold every value", async () => {
  const { format, columns, timeColumn, rejected } = await inferSchema(await parquetOf(EVERY_TYPE));
  expect({ format, timeColumn, rejected }).toEqual({ format: "parquet", timeColumn: "Seen At", rejected: 0 });
  expect(columns.map(({ type }) => type).join(" ")).toBe(
    "timestamp timestamp timestamp bigint int decimal(18, 2) float bool text int? json json text",
  );
});

test("rows are sorted stably whatever the memory, and bad ones are rejected with their numbers", async () => {
  const path =
    await parquetOf(`SELECT n * 7919 % 1000 AS ts, CASE n WHEN 5 THEN NULL WHEN 19000 THEN 9007199254740993 ELSE n END AS id
    FROM range(20000) AS numbers(n)`);
  const expected = Array.from({ length: 20_000 }, (_, id) => ({ ts: (id * 7919) % 1000, id }))
    .filter(({ id }) => id !== 5 && id !== 19_000)
    .sort((a, b) => a.ts - b.ts);
  for (const sortMemoryBytes of [undefined, 1000]) {
    const { records, lines, rejected } = await read(path, { ts: t.int, id: t.int }, "ts", { sortMemoryBytes });
    expect(JSON.stringify(records)).toBe(JSON.stringify(expected));
    expect(lines.join()).toBe(expected.map(({ id }) => id + 1).join());
    expect(rejected).toMatchObject([
      { line: 6, field: "id", raw: '{"ts":595,"id":null}' },
      { line: 19_001, field: "id", raw: '{"ts":0,"id":9007199254740993}' },
    ]);
  }
});

test("dates as text or bare numbers are settled by the whole file", async () => {
  const dates = await parquetOf("FROM (VALUES ('03/04/2021'), ('02/05/2021'), ('13/03/2021')) AS dates(day)");
  expect((await read(dates, { day: t.timestamp }, "day")).lines).toEqual([3, 1, 2]);
  const seconds = await parquetOf("SELECT 1700000000 + range AS ts FROM range(3)");
  await expect(read(seconds, { ts: t.timestamp }, "ts")).rejects.toThrow("--time-unit s");
  expect((await read(seconds, { ts: t.timestamp }, "ts", { timeUnit: "s" })).records[0]).toEqual({ ts: 1.7e12 });
});

test("a file that can't be used says why", async () => {
  const path = await parquetOf("SELECT range AS id FROM range(200000)");
  await expect(read(path, { id: t.int, name: t.text })).rejects.toThrow('lacks the column "name"');
  const bytes = readFileSync(path);
  const piped = readLive(
    (async function* () {
      yield bytes;
    })(),
    { input: "s", label: "f", fields: [], timeField: null },
  );
  await expect(piped[Symbol.asyncIterator]().next()).rejects.toThrow("f is Parquet");
  for (const damaged of [bytes.subarray(0, 1000), Buffer.from(bytes).fill(0xff, 600_000, 700_000)]) {
    writeFileSync(path, damaged);
    await expect(read(path, { id: t.int })).rejects.toThrow("Can't read the Parquet file f");
  }
  writeFileSync(path, "PAR1,id\nx,1\n");
  expect((await read(path, { id: t.int })).records).toEqual([{ id: 1 }]);
  expect((await read(await parquetOf("SELECT 1 AS id WHERE false"), { id: t.int })).records).toEqual([]);
});
