import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { t } from "../../src/columns/column-type.ts";
import { decimal } from "../../src/columns/decimal.ts";
import { awkwardText, cuts, file, live, SEEDED, seeded } from "./support.ts";

const IDS = { id: t.int };

describe("JSON", () => {
  it("reads what JSON.parse reads, in any layout, wherever the bytes are cut", async () => {
    const schema = { n: t.float, s: t.text, j: t.json };
    const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
    const any = fc.jsonValue({ maxDepth: 3, stringUnit: "binary" });
    const layouts = fc.constantFrom<(records: object[]) => string>(
      (records) => JSON.stringify(records),
      (records) => JSON.stringify(records, null, 2),
      (records) => records.map((record) => JSON.stringify(record)).join("\r\n"),
      (records) => records.map((record) => JSON.stringify(record, null, "\t")).join("\n"),
    );
    const objects = fc.array(fc.record({ s: awkwardText, extra: any, n: finite, j: any }));
    await fc.assert(
      fc.asyncProperty(objects, layouts, cuts, async (given, layout, sizes) => {
        const parsed = JSON.parse(JSON.stringify(given)) as typeof given;
        const { records, rejected } = await live(layout(given), schema, sizes);
        expect(rejected).toEqual([]);
        expect(JSON.stringify(records)).toBe(JSON.stringify(parsed.map(({ n, s, j }) => ({ n, s, j }))));
      }),
      SEEDED,
    );
  });

  const damaged = fc
    .tuple(fc.json({ maxDepth: 2 }), fc.nat(), fc.nat(2), fc.constantFrom("", ...'"\\{}[],:0-.eu \t'))
    .map(([json, place, dropped, added]) => {
      const text = `{"j":${json},"k":-1.5e+3,"s":"\\u00e9"}`;
      const at = place % text.length;
      return text.slice(0, at) + added + text.slice(at + dropped);
    });

  it("rejects exactly the lines that JSON.parse refuses", async () => {
    const isValid = (line: string) => {
      try {
        JSON.parse(line);
        return true;
      } catch {
        return false;
      }
    };
    await fc.assert(
      fc.asyncProperty(fc.array(damaged, { minLength: 10 }), cuts, async (given, sizes) => {
        const { lines, rejected } = await live(['{"id":1}', ...given].join("\n"), { id: t.int.nullable }, sizes);
        const invalid = given.flatMap((line, at) => (isValid(line) ? [] : [[at + 2, line.trim()]]));
        expect(rejected.map(({ line, raw }) => [line, raw])).toEqual(invalid);
        expect(lines.length + rejected.length).toBe(given.length + 1);
      }),
      SEEDED,
    );
  });

  it("gives the same result for broken input, wherever it is cut", async () => {
    const layouts = fc.constantFrom(['[{"j":1},', ",\n", "]"], ['[{"j":1},', ",", ""], ['{"j":1}\n', "\r\n", ""]);
    await fc.assert(
      fc.asyncProperty(
        fc.array(damaged),
        layouts,
        cuts,
        fc.constantFrom(45, 999),
        async (given, layout, sizes, max) => {
          const text = layout[0] + given.join(layout[1]) + layout[2];
          const read = (by?: number[]) => live(text, { j: t.json.nullable }, by, { maxRecordBytes: max });
          expect(await read(sizes)).toEqual(await read());
        },
      ),
      seeded(2),
    );
  });

  it("finds the next record of an array after a broken one", async () => {
    const text = '[\nnull,\n{"id":1},\n{"id":x},\n{"id":2,\n{"id":3},\n{"id":"4},\n{"id":5},\n[6],\n{"id":7},\n{"id"';
    const { lines, rejected } = await live(text, IDS);
    expect(lines).toEqual([3, 6, 8, 10]);
    expect(rejected.map(({ line, raw }) => `${line} ${raw}`)).toEqual([
      "2 null",
      '4 {"id":x}',
      '5 {"id":2',
      '7 {"id":"4}',
      "9 [6]",
      '11 {"id"',
    ]);
  });

  it("reports an array that stops between records", async () => {
    expect((await live('[{"id":1},', IDS)).rejected).toMatchObject([{ cause: expect.stringContaining("cut short") }]);
  });

  it("reads on after a first line that is broken or lacks a field", async () => {
    for (const first of ["oops", "{oops", '{"id":', '{"other":1}']) {
      expect(await live(`${first}\n{"id":1}\n`, IDS, [1])).toMatchObject({ lines: [2], rejected: [{ raw: first }] });
    }
  });

  it("finds an array below a line that isn't JSON", async () => {
    const read = await live('// export\n[\n {"id":1}\n]', IDS, [1]);
    expect(read).toMatchObject({ lines: [3], rejected: [{ line: 1, raw: "// export" }] });
  });

  it("refuses input in which no record has a required column", async () => {
    const message = 'lacks the column "id", which "events" needs. It has "key".';
    await expect(file('{"key":1}\n{"key":2}\n', IDS)).rejects.toThrow(message);
    await expect(live('[{"key":1}]', IDS)).rejects.toThrow(message);
  });

  it("matches names loosely, and prefers the exact one", async () => {
    const { records } = await live('{" Card ID":1}\n{"CARD_ID":0,"card_id":2,"Card_Id":0}', { card_id: t.int });
    expect(records).toEqual([{ card_id: 1 }, { card_id: 2 }]);
  });

  it("keeps all digits of unquoted numbers, and freezes what it boxes", async () => {
    const schema = { big: t.bigint, parts: t.list({ price: t.decimal(18, 2) }), j: t.json };
    const text = '{"big":9223372036854775807,"parts":[{"price":1234567890123456.78}],"j":{"__proto__":[1]}}';
    const [{ big, parts, j }] = (await live(text, schema)).records as { big: bigint; parts: object[]; j: object }[];
    expect([big, parts]).toEqual([2n ** 63n - 1n, [{ price: decimal("1234567890123456.78") }]]);
    expect(Object.keys(j)).toEqual(["__proto__"]);
    expect([parts, parts[0], j].every(Object.isFrozen)).toBe(true);
  });

  it("rejects a number that overflows, within a JSON column too", async () => {
    const { rejected } = await live('{"x":1e999,"j":0}\n{"x":0,"j":[1e999]}', { x: t.float, j: t.json });
    expect(rejected.map(({ field }) => field)).toEqual(["x", "j"]);
  });

  it("limits nesting to 200", async () => {
    const nested = (depth: number) => `{"j":${"[".repeat(depth)}${"]".repeat(depth)}}`;
    const { lines, rejected } = await live(`[${[200, 201, 100_000, 1].map(nested).join(",\n")}]`, { j: t.json });
    expect(lines).toEqual([1, 4]);
    expect(rejected.map(({ cause }) => cause)).toEqual(
      Array(2).fill("it is nested deeper than the limit of 200 levels (MILLRACE_MAX_NESTING)"),
    );
  });
});

it("objects may run over lines, or end in a CR alone", async () => {
  for (const content of ['{"a":1,\n"b":2}\n{"a":3,\n"b":4}', '{"a":1}\r{"a":3}\r', '{"a":1},\n{"a":3}\n']) {
    expect(await live(content, { a: t.int }, [1])).toMatchObject({ records: [{ a: 1 }, { a: 3 }], rejected: [] });
  }
});
