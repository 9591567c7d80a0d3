import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { t } from "../../src/columns/column-type.ts";
import { Misfit } from "../../src/columns/conform.ts";
import { decimal } from "../../src/columns/decimal.ts";
import { parseText } from "../../src/formats/index.ts";
import { file, live, SEEDED } from "./support.ts";

const valuesOf = ({ records }: { records: Record<string, unknown>[] }) => records.map(({ v }) => v);

describe("dates", () => {
  it.each([
    ["2001/01/01 00:47", "2001-01-01T00:47Z"],
    ["2001/1/2 3:04", "2001-01-02T03:04Z"],
    ["Jan 1 2000", "2000-01-01"],
    ["Sept. 3rd, 2000 12:05 AM", "2000-09-03T00:05Z"],
    ["1-Oct-99 1pm", "1999-10-01T13:00Z"],
    ["August 2000", "2000-08-01"],
    ["Tue, 29 Feb 2000 10:00:00 GMT", "2000-02-29T10:00Z"],
    ["Mon Jan  1 00:47:00 UTC 2001", "2001-01-01T00:47Z"],
    ["2001-01-01T00:47:01.123456+05:30", "2000-12-31T19:17:01.123Z"],
    ["2001-01-01 00:47:01,5 -0800", "2001-01-01T08:47:01.500Z"],
    ["20010101T004700Z", "2001-01-01T00:47Z"],
    ["03.04.2021", "2021-04-03"],
    ["4/13/21 11:59:59 PM", "2021-04-13T23:59:59Z"],
    ["978310020000", "2001-01-01T00:47Z"],
  ])("reads %s", (text, iso) => {
    expect(parseText(t.timestamp.spec, text)).toBe(Date.parse(iso));
  });

  it.each(["2001-02-29", "2001-13-01", "2001-01-01 25:00", "2001-01-01 10:00 CST", "Foo 1 2000", "12:30", "1.5"])(
    "rejects %s",
    async (text) => {
      expect(await live(`v\n${text}`, { v: t.timestamp })).toMatchObject({ records: [], rejected: [{ field: "v" }] });
    },
  );

  it("agrees with Date on the forms that Date prints", async () => {
    const seconds = fc.integer({ min: -30e9, max: 200e9 }).map((second) => new Date(second * 1000));
    await fc.assert(
      fc.asyncProperty(seconds, async (date) => {
        const iso = date.toISOString();
        const forms = [iso, iso.slice(0, 19), iso.slice(0, 19).replaceAll("-", "/"), date.toUTCString()];
        const read = await live(JSON.stringify(forms.map((v) => ({ v }))), { v: t.timestamp });
        expect(valuesOf(read)).toEqual(forms.map(() => date.getTime()));
      }),
      SEEDED,
    );
  });

  it("agrees with Date on fractions and offsets", async () => {
    const iso = /^(19|20)\d\d-0[1-9]-1\dT[01]\d:[0-5]\d(:[0-5]\d(\.\d{1,9})?)?(Z|[+-][01]\d:[0-5]\d)$/;
    await fc.assert(
      fc.asyncProperty(fc.array(fc.stringMatching(iso)), async (given) => {
        expect(valuesOf(await live(`v\n${given.join("\n")}`, { v: t.timestamp }))).toEqual(given.map(Date.parse));
        expect(given.map((text) => parseText(t.timestamp.spec, text))).toEqual(given.map(Date.parse));
      }),
      SEEDED,
    );
  });

  it("lets a file's last date settle the order of day and month, and then the order of the rows", async () => {
    for (const sortMemoryBytes of [1, 1e6]) {
      const read = await file("v\n01/05/2021\n02/04/2021\n13/05/2021\n", { v: t.timestamp }, { sortMemoryBytes }, "v");
      expect(valuesOf(read)).toEqual(["2021-04-02", "2021-05-01", "2021-05-13"].map(Date.parse));
    }
  });

  it("never guesses the order of day and month", async () => {
    const [text, schema] = ["v\n03/04/2021\n05/04/2021\n", { v: t.timestamp }];
    await expect(file(text, schema)).rejects.toThrow(/in.txt:2: .*"03\/04\/2021".*--date-order/);
    await expect(file(`${text}13/01/2021\n01/13/2021`, schema)).rejects.toThrow("--date-order");
    expect((await live(text, schema)).rejected[1].cause).toContain("--date-order");
    expect(valuesOf(await file(text, schema, { dateOrder: "mdy" }))[0]).toBe(Date.parse("2021-03-04"));
    expect(valuesOf(await file(text, schema, { dateOrder: "dmy" }))[0]).toBe(Date.parse("2021-04-03"));
  });

  it("doesn't stop a file for one stray ambiguous date, or a row without a time", async () => {
    const read = await file("v,x\n2021-01-01,\n03/04/2021,\n,1", { v: t.timestamp.nullable }, {}, "v");
    expect(read).toMatchObject({ lines: [2], rejected: [{ line: 3 }, { line: 4 }] });
  });
});

describe("numbers", () => {
  it.each([
    ['v,x\n"1,234",\n1.234,\n"12,34,567.5",\n−1e3,\n1 000,', t.float, [1234, 1.234, 1234567.5, -1000, 1000]],
    ["v;x\n1.234;\n1,234;\n2,5;\n1.234,5;", t.float, [1234, 1.234, 2.5, 1234.5]],
    ["v;x\n1.234;\n1,234;\n2.5;\n1'234.5;", t.float, [1.234, 1234, 2.5, 1234.5]],
    ["v;x\n1.750;\n12;\n3,00;", t.int, [1750, 12, 3]],
    ['v,x\n"1,750",\n1.000,\n-0,\n+7,\n1.5,\n1.234,\n9007199254740992,\n0x10,', t.int, [1750, 1, 0, 7]],
    ["v;x\n1.234,5;\n0,125;", t.decimal(8, 2), [decimal("1234.50")]],
    ["v\nNaN\n-inf\nN/A\n1e999", t.float.nullable, [NaN, -Infinity, null]],
    ["v\n(1.5)\n2-\n３\n(-4)\n$5\n6%", t.float, [-1.5, -2, 3]],
    ["v\nTRUE\nno\n1\nmaybe", t.bool, [true, false, true]],
  ])("reads %j", async (text, v, expected) => {
    const read = await file(text, { v });
    expect(valuesOf(read)).toEqual(expected);
    expect(read.rejected).toHaveLength(text.split("\n").length - 1 - expected.length);
  });

  it("asks for the decimal mark where nothing tells it", async () => {
    const [text, schema] = ["v;x\n1.234;\n2.500;\n", { v: t.float }];
    await expect(file(text, schema)).rejects.toThrow("--decimal-mark");
    expect(valuesOf(await file(text, schema, { decimalMark: "," }))).toEqual([1234, 2500]);
    expect(valuesOf(await file(text, schema, { decimalMark: "." }))).toEqual([1.234, 2.5]);
  });

  it("rounds digits to a float as Number does", async () => {
    const texts = fc.array(fc.stringMatching(/^-?\d{1,12}\.\d{1,12}$/), { minLength: 20 });
    await fc.assert(
      fc.asyncProperty(texts, async (given) => {
        expect(valuesOf(await live(`v\n${given.join("\n")}`, { v: t.float }))).toEqual(given.map(Number));
      }),
      SEEDED,
    );
  });
});

it("reads parameters", () => {
  expect(parseText(t.text.spec, "")).toBe("");
  expect(parseText(t.int.nullable.spec, "")).toBe(null);
  expect(parseText(t.float.spec, "1.234")).toBe(1.234);
  expect(parseText(t.int.spec, "100,000")).toBe(100_000);
  for (const text of ["", "1,5", "ten"]) expect(parseText(t.int.default(3).spec, text)).toBeInstanceOf(Misfit);
});
