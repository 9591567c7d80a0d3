import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { fieldsOf, t } from "../../src/columns/column-type.ts";
import { decimal } from "../../src/columns/decimal.ts";
import { rowsOf } from "../../src/columns/rows.ts";
import { createOutputEncoder, encodeStateLine, formatText, parseText } from "../../src/formats/index.ts";
import { readTable, readTableBytes, recordToJson } from "../../src/formats/index.ts";
import { collect, cuts, EVERY_TYPE, everyTypeRecord, live, pieces, saved, SEEDED } from "./support.ts";

const fields = fieldsOf(EVERY_TYPE);
const records = fc.array(everyTypeRecord, { maxLength: 5 });
const text = (bytes: Uint8Array) => Buffer.from(bytes).toString();

function slice(of: typeof fields, given: Record<string, unknown>[], times: number[], diff?: Float64Array) {
  const time = new Float64Array(times);
  const rows = { ...rowsOf(of, given), time, order: time, arrivedMs: time, diff };
  return { output: "out", fields: of, rows, from: 0, to: given.length };
}

describe("output lines", () => {
  it("have their documented form, and stay valid after later calls", () => {
    const some = fieldsOf({ at: t.timestamp, big: t.bigint, price: t.decimal(9, 2), x: t.float, n: t.int.nullable });
    const row = { at: 978310020000, big: 2n ** 62n, price: decimal("1.50"), x: -Infinity, n: null };
    const encode = createOutputEncoder();
    const first = encode([slice(some, [row], [978310020000])]);
    const second = encode([{ ...slice([], [{}, {}], [1, -2], Float64Array.of(1, -1)), from: 1 }]);
    expect(text(first)).toBe(
      '{"stream":"out","ts":978310020000,"row":{"at":"2001-01-01T00:47:00.000Z","big":4611686018427387904,"price":1.50,"x":"-Infinity","n":null}}\n',
    );
    expect(text(second)).toBe('{"stream":"out","ts":-2,"row":{},"diff":-1}\n');
  });

  it("match the plain encoder for every type", () => {
    const encode = createOutputEncoder();
    fc.assert(
      fc.property(records, fc.maxSafeInteger(), (given, ts) => {
        const lines = given.map((record) => `{"stream":"out","ts":${ts},"row":${recordToJson(fields, record)}}\n`);
        expect(text(encode([slice(fields, given, Array<number>(given.length).fill(ts))]))).toBe(lines.join(""));
      }),
      SEEDED,
    );
  });

  it("may outgrow the encoder's buffer", () => {
    const long = 'é"'.repeat(100_000);
    const bytes = createOutputEncoder()([slice(fieldsOf({ long: t.text }), [{ long }], [0])]);
    expect(JSON.parse(text(bytes))).toEqual({ stream: "out", ts: 0, row: { long } });
  });
});

describe("what is printed reads back", () => {
  it("as JSON Lines, as CSV and as parameters", async () => {
    const withText = records.filter((given) => given.every((record) => record['odd "name"\\'] !== ""));
    await fc.assert(
      fc.asyncProperty(withText, cuts, async (given: Record<string, unknown>[], sizes) => {
        const json = given.map((record) => recordToJson(fields, record)).join("\n");
        const cells = given.map((record) => fields.map(({ name, type }) => formatText(type, record[name])));
        const csv = Papa.unparse([fields.map(({ name }) => name), ...cells]);
        expect((await live(json, EVERY_TYPE, sizes)).records).toEqual(given);
        expect((await live(csv, EVERY_TYPE, sizes)).records).toEqual(given);
        expect(cells.map((row) => row.map((cell, at) => parseText(fields[at].type, cell)))).toEqual(
          given.map((record) => fields.map(({ name }) => record[name])),
        );
      }),
      { ...SEEDED, numRuns: 150 },
    );
  });

  it("as a state dump, passing over other tables", async () => {
    await fc.assert(
      fc.asyncProperty(records, fc.constantFrom(1, 2, 7), cuts, async (given, keyCount, sizes) => {
        const table = { name: 'a "table"', keyFields: fields.slice(0, keyCount), fields: fields.slice(keyCount) };
        const dump = given.map((row) => encodeStateLine(table, { key: Object.values(row), row }));
        const bytes = pieces(['{"table":"other","key":"x","row":{}}\n', ...dump].join(""), sizes);
        const read = await collect(fields, readTableBytes(bytes, { ...table, input: table.name, label: "dump" }));
        expect(read.rejected).toEqual([]);
        expect(read.records).toEqual(given);
      }),
      { ...SEEDED, numRuns: 100 },
    );
  });
});

describe("tables", () => {
  const table = { name: "airports", keyFields: fieldsOf({ code: t.text }), fields: fieldsOf({ aircraft: t.int }) };
  const line = '{"table":"airports","key":"DTW","row":{"aircraft":3}}\n';
  const load = (content: string) =>
    collect(
      [...table.keyFields, ...table.fields],
      readTable(saved(content), { ...table, input: "airports", label: "" }),
    );

  it("print a line for each row", () => {
    expect(encodeStateLine(table, { key: ["DTW"], row: { aircraft: 3 } })).toBe(line);
  });

  it.each([line, "aircraft,code\n3,DTW", '[{"code":"DTW","aircraft":3}]'])("load from %j", async (content) => {
    expect((await load(content)).records).toEqual([{ code: "DTW", aircraft: 3 }]);
  });

  it("reject a state line that is incomplete or has a bad value", async () => {
    const { rejected } = await load(`${line}{"table":"airports"}\n${line.replace("3", "3.5")}`);
    expect(rejected).toMatchObject([
      { line: 2, field: null },
      { line: 3, field: "aircraft" },
    ]);
  });
});
