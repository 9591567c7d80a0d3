import { gzipSync } from "node:zlib";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { t } from "../../src/columns/column-type.ts";
import { InputError } from "../../src/errors.ts";
import { awkwardText, cuts, file, live, SEEDED, seeded } from "./support.ts";

const TEXTS = { a: t.text.nullable, b: t.text.nullable, c: t.text.nullable };
const PEOPLE = { id: t.int, full_name: t.text };

describe("delimited text", () => {
  it("reads what papaparse reads, wherever the bytes are cut", async () => {
    const rows = fc.array(fc.tuple(fc.nat().map(String), awkwardText, awkwardText));
    const dialect = fc.record({
      delimiter: fc.constantFrom(",", ";", "\t", "|"),
      newline: fc.constantFrom("\n" as const, "\r\n" as const, "\r" as const),
      quotes: fc.boolean(),
    });
    await fc.assert(
      fc.asyncProperty(rows, dialect, cuts, async (data, config, sizes) => {
        const text = Papa.unparse([["a", "b", "c"], ...data], config);
        const parsed = Papa.parse<string[]>(text, config).data.slice(1);
        const { records, rejected } = await live(text, TEXTS, sizes);
        expect(rejected).toEqual([]);
        expect(records).toEqual(parsed.map(([a, b, c]) => ({ a, b: b || null, c: c || null })));
      }),
      SEEDED,
    );
  });

  it("gives the same rows, lines and rejections for broken text, wherever it is cut", async () => {
    const noise = fc.string({ unit: fc.constantFrom(...'xy,,""\n\r ', "\r\n", "1,2,3\n"), size: "medium" });
    const causes = new Set<string>();
    await fc.assert(
      fc.asyncProperty(noise, cuts, fc.constantFrom(8, 1000), async (body, sizes, maxRecordBytes) => {
        const whole = await live(`a,b,c\n${body}`, TEXTS, undefined, { maxRecordBytes });
        expect(await live(`a,b,c\n${body}`, TEXTS, sizes, { maxRecordBytes })).toEqual(whole);
        for (const { cause } of whole.rejected) causes.add(cause.slice(0, 6));
      }),
      seeded(3.5),
    );
    expect([...causes].sort()).toEqual(["a quot", "it has", "the re"]);
  });

  const clean = "id,full_name\n1,Zoë €\n2,Bo\n";
  const utf16 = Buffer.from(`\ufeff${clean}`, "utf16le");
  it.each([
    ["a byte order mark", `\ufeff${clean}`],
    ["UTF-16", utf16],
    ["UTF-16 without a mark", utf16.subarray(2)],
    ["big-endian UTF-16", Buffer.from(utf16).swap16()],
    ["Windows-1252", Buffer.from(clean.replace("€", "\x80"), "latin1")],
    ["gzip", gzipSync(clean)],
    ["gzipped UTF-16 in two members", Buffer.concat([gzipSync(utf16.subarray(0, 9)), gzipSync(utf16.subarray(9))])],
    ["titles and blank rows", `[Draft] staff, 2001\n"All" of them\nid\n,\n\nid,full_name\n1,Zoë €\n,\n \n2,Bo`],
    ["loose names and extra fields", "sep=;\r\nFull Name;x;ID\r\nZoë €;;1\r\nBo;;2\r\n"],
    ["padding", 'id , full_name\n1 , Zoë € \n2 , "Bo"\n'],
    ["a delimiter after each record", "id,full_name\n1,Zoë €,\n2,Bo,\n"],
  ])("reads a file with %s like a clean one", async (_, content) => {
    const records = [
      { id: 1, full_name: "Zoë €" },
      { id: 2, full_name: "Bo" },
    ];
    expect(await file(content, PEOPLE)).toMatchObject({ records, rejected: [] });
    expect(await live(content, PEOPLE, [1])).toMatchObject({ records, rejected: [] });
  });

  it("rejects each bad record with its line, field, cause and text, and reads on", async () => {
    const text = 'id,full_name\r\n1,"two\r\nlines"\r\nx,A\r\n3,"open\r\n4,B\r\n5,"C"\r\n6\r\n7,Lee, J\r\n8,\r\n9,D';
    const { records, lines, rejected } = await live(text, PEOPLE);
    expect(records.map(({ id }) => id)).toEqual([1, 4, 5, 9]);
    expect(lines).toEqual([2, 6, 7, 11]);
    expect(rejected.map(({ line, field, cause, raw }) => [line, field, cause, raw])).toEqual([
      [4, "id", '"x" is not a number', "x,A"],
      [5, null, expect.stringContaining("quote"), '3,"open'],
      [8, null, "it has 1 field, but the header has 2", "6"],
      [9, null, "it has 3 fields, but the header has 2", "7,Lee, J"],
      [10, "full_name", "it is empty, but a value is required", "8,"],
    ]);
    expect(rejected[0]).toMatchObject({ kind: "rejected", input: "events", file: "in.txt" });
  });

  it("takes an empty field as null, else as the default, and a missing column as its default", async () => {
    const schema = { id: t.int, a: t.int.nullable.default(1), b: t.int.default(2), c: t.int.nullable.default(3) };
    expect((await live("id,a,b\n0,,\n", schema)).records).toEqual([{ id: 0, a: null, b: 2, c: 3 }]);
  });

  it("keeps quotes that aren't quoting in tab-separated text", async () => {
    expect((await live('id\tfull_name\n1\t"Al" B\n', PEOPLE)).records).toEqual([{ id: 1, full_name: '"Al" B' }]);
  });

  it("rejects a record past the limit, and names the setting", async () => {
    const text = `id,full_name\n1,${"x".repeat(17 * 2 ** 20)}\n2,B\n`;
    const { records, rejected } = await file(text, PEOPLE);
    expect(records).toEqual([{ id: 2, full_name: "B" }]);
    expect(rejected).toMatchObject([{ line: 2, cause: expect.stringContaining("16 MiB (--max-record)") }]);
  });

  it.each([
    ["Staff\nid,name\n1,A\n", 'in.txt lacks the column "full_name", which "events" needs. It has "id", "name".'],
    ["id,Full Name,FULL_NAME\n", 'two columns for "full_name"'],
    ["PK\x03\x04", "Excel workbook"],
    [gzipSync(clean).subarray(0, 20), "damaged or cut short"],
  ])("refuses an unusable file as a whole (%#)", async (content, message) => {
    await expect(file(content, PEOPLE)).rejects.toThrow(message);
    await expect(live(content, PEOPLE)).rejects.toThrow(InputError);
  });

  it.each(["", "\n", "id,full_name", "[]"])("finds no rows in %j", async (content) => {
    expect(await file(content, PEOPLE)).toMatchObject({ records: [], rejected: [] });
  });
});
