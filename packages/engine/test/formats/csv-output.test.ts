import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { fieldsOf, t } from "../../src/columns/column-type.ts";
import { Decimal } from "../../src/columns/decimal.ts";
import { rowsOf } from "../../src/columns/rows.ts";
import { createCsvEncoder, csvHeader, spreadsheetLine } from "../../src/formats/index.ts";

function csvOf(schema, records) {
  const fields = fieldsOf(schema);
  const rows = { ...rowsOf(fields, records), time: Float64Array.from(records.keys()) };
  return Buffer.from(createCsvEncoder()([{ fields, rows, from: 0, to: records.length }])).toString();
}

const awkwardText = fc.string({ unit: fc.constantFrom(..."a1 ,;\"'\t\r\n=+-@＝é😀") });

describe("CSV output", () => {
  test("writes each type in full, and tells null from empty text", () => {
    const types = { i: t.int, f: t.float, big: t.bigint, d: t.decimal(6, 2), b: t.bool, at: t.timestamp };
    const schema = { ...types, s: t.text, e: t.enum("a,b"), j: t.json, l: t.list(t.int) };
    const record = { i: -5, f: NaN, big: 2n ** 63n - 1n, d: new Decimal(-150n, 2), b: false, at: -1 };
    expect(csvOf(schema, [{ ...record, s: "", e: "a,b", j: null, l: [1, 2] }])).toBe(
      '0,-5,NaN,9223372036854775807,-1.50,false,1969-12-31T23:59:59.999Z,"","a,b",null,"[1,2]"\n',
    );
    const nullable = Object.fromEntries(Object.entries(schema).map(([name, type]) => [name, type.nullable]));
    const nulls = Object.fromEntries(Object.keys(schema).map((name) => [name, null]));
    expect(csvOf(nullable, [nulls])).toBe("0,,,,,,,,,,\n");
  });

  test("another parser reads any text back", () => {
    const readsBack = (texts) => {
      const csv = csvOf(
        { s: t.text },
        texts.map((s) => ({ s })),
      );
      const { data } = Papa.parse(csv.slice(0, -1), { delimiter: ",", newline: "\n" });
      expect(data).toEqual(texts.map((s, at) => [String(at), s]));
    };
    fc.assert(fc.property(fc.array(awkwardText, { minLength: 1 }), readsBack), { seed: 1 });
  });

  test("its own columns give way to the output's", () => {
    expect(csvHeader([{ name: "TS" }, { name: "_ts" }, { name: "a,b" }], true)).toBe('__ts,TS,_ts,"a,b",diff\n');
  });
});

describe("CSV for a spreadsheet", () => {
  const text = (value) => ({ value, isText: true });

  test("a formula gets an apostrophe, and numbers and plain text don't", () => {
    const cells = [...["=1+1", "-5", "@a", " +1", "a=b", "＝1"].map(text), { value: "-5", isText: false }, null];
    expect(spreadsheetLine(cells)).toBe("'=1+1,'-5,'@a,' +1,a=b,'＝1,-5,\r\n");
  });

  test.each([",", ";", "\t"])("no cell starts a formula where the separator is %j", (delimiter) => {
    const staysText = (texts) => {
      const cells = Papa.parse(spreadsheetLine(texts.map(text)), { delimiter }).data.flat();
      expect(cells.filter((cell) => /^ *[=+\-@＝]/.test(cell))).toEqual([]);
    };
    fc.assert(fc.property(fc.array(awkwardText), staysText), { seed: 1, numRuns: 500 });
  });
});
