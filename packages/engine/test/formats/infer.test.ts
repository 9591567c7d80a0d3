import { gzipSync } from "node:zlib";
import { compileJob } from "@millrace/engine";
import { describe, expect, test } from "vitest";
import { inferSchema } from "../../src/formats/index.ts";
import { observe } from "../support/run-job.ts";
import { saved } from "./support.ts";

const infer = (content: string | Uint8Array, options = {}) =>
  inferSchema(saved(content), { label: "My Orders.csv", options });
const typesOf = ({ columns }) => Object.fromEntries(columns.map(({ name, type }) => [name, type]));

/** The rows that each starter puts out, as text. */
async function runStarters(content: string) {
  const { starters, stream, options } = await infer(content);
  const results = [];
  for (const [fileName, source] of [
    ["job.ts", starters.typescript],
    ["job.cql", starters.cql],
  ]) {
    const inputs = { [stream]: { kind: "file", path: saved(content), options } };
    const run = await observe(await compileJob({ source, fileName }), { inputs, settings: { threads: 1 } }).result;
    expect(run.problems).toEqual([]);
    results.push(run.rows("results").map((row) => Object.entries(row).map(([name, value]) => [name, String(value)])));
  }
  expect(results[1]).toEqual(results[0]);
  return results[0].map((entries) => Object.fromEntries(entries));
}

describe("a column's type", () => {
  test.each([
    ["n", ["1", "-20", '"1,234"'], "int"],
    ["n", ["1", "", "n/a"], "int?"],
    ["id", ["9007199254740993", "1"], "bigint"],
    ["id", ["18446744073709551615"], "text"],
    ["code", ["01234", "99501"], "text"],
    ["Zip Code", ["99501"], "text"],
    ["contact", ["+4930123456"], "text"],
    ["unitPrice", ["19.9", "5", "0.125"], "decimal(18, 3)"],
    ["x", ["19.90", "5.00"], "decimal(18, 2)"],
    ["x", ["19.9", "0.30000000000000004", "1e-7"], "float"],
    ["x", ["1234567890123456.7"], "decimal(18, 1)"],
    ["x", ["1.5", "-inf"], "float"],
    ["x", ["$5.00"], "text"],
    ["ok", ["TRUE", "no"], "bool"],
    ["sex", ["F", "F"], "text"],
    ["country", ["NA", "DE"], "text"],
    ["seen", ["Jan 1 2000", "2001-01-01T00:47:00+01:00"], "timestamp"],
    ["version", ["1.2.10", "1.3.11"], "text"],
    ["created_at", ["1700000000"], "timestamp"],
    ["population", ["1400000000"], "int"],
  ])("%s with %j is %s", async (name, values, type) => {
    const schema = await infer(`row,${name}\n${values.map((value) => `1,${value}`).join("\n")}\n`);
    expect([typesOf(schema)[name], schema.rejected]).toEqual([type, 0]);
  });

  test("in JSON follows the values' own types, and is nullable where a record lacks it", async () => {
    const schema = await infer(`[{"a":"12","b":1.5,"c":[1],"d":{"id":9007199254740993},"e":true},{"a":"7","b":2}]`);
    expect(typesOf(schema)).toEqual({ a: "text", b: "float", c: "json?", d: "text?", e: "bool?" });
  });

  test("says which value keeps it from being a number", async () => {
    const { columns } = await infer(`n\n${[1, 2, 3, "about 4", 5, 6].join("\n")}`);
    expect(columns[0].note).toBe('most of its values are numbers, but line 5 has "about 4"');
  });
});

describe("inference", () => {
  test("finds the header below a title, in a gzipped file with decimal commas", async () => {
    const content = "Sales, 2021;;\r\n\r\nDatum;Ort;Betrag\r\n31.01.2021;Köln;1.234,50\r\n01.02.2021;;0,99\r\n";
    const schema = await infer(gzipSync(Buffer.from(content, "latin1")));
    expect(typesOf(schema)).toEqual({ Datum: "timestamp", Ort: "text?", Betrag: "decimal(18, 2)" });
    expect(schema).toMatchObject({ format: "csv", timeColumn: "Datum", stream: "my_orders", records: 2, rejected: 0 });
    expect(schema.rows).toEqual([
      ["31.01.2021", "Köln", "1.234,50"],
      ["01.02.2021", null, "0,99"],
    ]);
  });

  test("names each ambiguity with its option, until that is given", async () => {
    const content = "day\tweight\n03/04/2021\t1,234\n05/04/2021\t2,345\n";
    expect((await infer(content)).ambiguities).toMatchObject([
      { column: "day", value: "03/04/2021", line: 2, option: "dateOrder", choices: ["dmy", "mdy"] },
      { column: "weight", value: "1,234", line: 2, option: "decimalMark", choices: [".", ","] },
    ]);
    const options = { dateOrder: "mdy", decimalMark: "." };
    const settled = await infer(content, options);
    expect([settled.ambiguities, settled.options, typesOf(settled).weight]).toEqual([[], options, "int"]);
  });

  test("reads only the start of a large file, and allows for nulls in the rest", async () => {
    const schema = await infer(`ts,note\n${`1,${"x".repeat(1000)}\n`.repeat(9000)}`);
    expect(schema).toMatchObject({ isWholeFile: false, rejected: 0, timeColumn: "ts" });
    expect(typesOf(schema)).toEqual({ ts: "int", note: "text?" });
  });

  test("warns of JSON that a comment above it makes a table", async () => {
    const { notes } = await infer('// exported\n[{"id":1,"city":"Oslo"}]\n');
    expect(notes).toContainEqual(expect.stringContaining("looks like JSON"));
  });

  test("says what it leaves out, and refuses a file with nothing in it", async () => {
    const schema = await infer(",a,A,b,b,__proto__,c\n1,2,3,4,5,6,7\n1,2\n");
    expect([Object.keys(typesOf(schema)), schema.notes.length, schema.rejected]).toEqual([["a", "c"], 4, 1]);
    expect(schema.read.rejections).toMatchObject([{ line: 3 }]);
    await expect(infer(" \n")).rejects.toThrow("is empty");
    await expect(infer("[]")).rejects.toThrow("has no records");
  });
});

describe("both starters", () => {
  test("keep codes, ids and money whole", async () => {
    const content = "time,zip,id,total\n1700000001,00501,9007199254740993,0.10\n1700000000,,-1,1234567890123.45\n";
    expect(await runStarters(content)).toEqual([
      { time: "1700000000000", zip: "null", id: "-1", total: "1234567890123.45" },
      { time: "1700000001000", zip: "00501", id: "9007199254740993", total: "0.10" },
    ]);
  });

  test("keep any name as text", async () => {
    const names = [
      'a"; process.exit(1); "',
      "`${b}`",
      "c\n*/ -- d",
      "Select",
      ":e",
      "f\\",
      "g'h",
      "é\u2028i",
      "constructor",
    ];
    const record = Object.fromEntries(names.map((name) => [name, "x"]));
    expect(await runStarters(JSON.stringify(record))).toEqual([record]);
    const header = names.map((name) => `"${name.replaceAll('"', '""')}"`);
    expect(await runStarters(`${header.join()}\n${names.map(() => "x").join()}\n`)).toEqual([record]);
  });

  test("read the most frequent measurement of line protocol", async () => {
    const content =
      'mem free=1i 1700000000000\ncpu,rack=07 load=1,note="a" 1700000000001\ncpu,rack=08 load=2 1700000000002\n';
    const schema = await infer(content);
    expect(schema).toMatchObject({ measurements: ["cpu", "mem"], options: { measurement: "cpu", timeUnit: "ms" } });
    expect(typesOf(schema)).toMatchObject({ time: "timestamp", rack: "text", load: "float", note: "text?" });
    expect((await runStarters(content))[0]).toEqual({
      ...{ time: "1700000000001", measurement: "cpu", rack: "07", load: "1", note: "a" },
      time_ns: "1700000000001000000",
    });
  });
});
