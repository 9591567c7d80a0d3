import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { t } from "../../src/columns/column-type.ts";
import { cuts, file, live, seeded } from "./support.ts";

const INFLUX = { format: "influx" } as const;
const NOON = "1700000000123456789";

describe("line protocol", () => {
  test("reads back any point that is written by the reference's rules, wherever the bytes are cut", async () => {
    const text = (alphabet: string, minLength: number) =>
      fc.string({ unit: fc.constantFrom(...alphabet), minLength, maxLength: 8 });
    // No name can end in a backslash: it would escape the character after the name.
    const name = text('ab ,="\\é😀#', 1).filter((each) => !each.endsWith("\\"));
    const point = fc.record(
      {
        measurement: name.filter((each) => !each.startsWith("#")),
        "a tag,=": fc.option(name),
        float: fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
        int: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
        unsigned: fc.nat(),
        bool: fc.boolean(),
        string: text('ab ,="\\é\n\r#', 0),
        time_ns: fc.oneof(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.bigInt(-9_999_999n, 9_999_999n)),
      },
      { noNullPrototype: true },
    );
    const schema = {
      ...{ measurement: t.text, "a tag,=": t.text.nullable, float: t.float, int: t.bigint, unsigned: t.int },
      ...{ bool: t.bool, string: t.text, time_ns: t.bigint, time: t.timestamp },
    };
    await fc.assert(
      fc.asyncProperty(fc.array(point), cuts, fc.nat(4), fc.boolean(), async (points, sizes, spelling, isCrlf) => {
        const written = points.map((each) => {
          const tag = each["a tag,="] === null ? "" : `,a\\ tag\\,\\==${each["a tag,="].replace(/[ ,=]/g, "\\$&")}`;
          const bool = (each.bool ? "t T true True TRUE" : "f F false False FALSE").split(" ")[spelling];
          const string = each.string.replace(/["\\]/g, "\\$&");
          const fields = `float=${each.float},int=${each.int}i,unsigned=${each.unsigned}u,bool=${bool},string="${string}"`;
          return `${each.measurement.replace(/[ ,]/g, "\\$&")}${tag} ${fields} ${each.time_ns}${isCrlf ? "\r" : ""}\n`;
        });
        const floorMs = (ns: bigint) => Number((ns - (((ns % 1_000_000n) + 1_000_000n) % 1_000_000n)) / 1_000_000n);
        expect(await live(written.join(""), schema, sizes, { ...INFLUX, timeUnit: "ns" })).toEqual({
          records: points.map((each) => ({ ...each, time: floorMs(each.time_ns) })),
          lines: points.map((_, at) => written.slice(0, at).join("").split("\n").length),
          rejected: [],
        });
      }),
      seeded(0.3),
    );
  });

  test("is told from the content, below comments, and a title that looks like a point is not", async () => {
    const schema = { v: t.float };
    expect((await live("# export\n\n  cpu   v=1.  \ncpu v=-.5e1\n", schema)).records).toEqual([{ v: 1 }, { v: -5 }]);
    expect((await live("Results n=100\nv\n2\n", schema)).records).toEqual([{ v: 2 }]);
  });

  test.each([
    ["cpu", "it has no fields"],
    [",a=b v=1", "it has no measurement"],
    ["cpu,a v=1", "a tag must be written as key=value"],
    ["cpu,a= v=1", 'the tag "a" has no value'],
    ["cpu,a=b=c v=1", 'the tag "a" has an "=" without a backslash'],
    ["cpu v=1, 1", "a field must be written as key=value"],
    ...["+1", "NaN", "tRUE", "1.5i", "-1u", "1e", "", "'a'", '"a"b'].map((value) => [
      `cpu v=${value} 1`,
      'the field "v" is no number, boolean or string in double quotes',
    ]),
    ["cpu v=1 1.5", "its time is not a whole number"],
    ['cpu v="open 1', "a string isn't closed"],
    ["cpu v=1e999", '"1e999" overflows a float'],
  ])("rejects %s alone", async (line, cause) => {
    const result = await live(`${line}\ncpu v=2,s="x"\n`, { v: t.float }, [3], INFLUX);
    expect(result).toMatchObject({ records: [{ v: 2 }], lines: [2], rejected: [{ line: 1, cause, raw: line }] });
  });

  test("keeps two points of one series and time, in order, and sorts a file by time", async () => {
    const content = `cpu v=3 1700000000999000000\ncpu v=1 ${NOON}\ncpu v=2 ${NOON}\n`;
    const { records } = await file(content, { at: t.timestamp, v: t.int }, {}, "at");
    expect(records.map(({ at, v }) => [at, v])).toEqual([
      [1_700_000_000_123, 1],
      [1_700_000_000_123, 2],
      [1_700_000_000_999, 3],
    ]);
  });

  test("takes a precision, and refuses times that look like another", async () => {
    const schema = { time: t.timestamp, time_ns: t.bigint, v: t.int };
    expect((await file("cpu v=1 1700000000\n", schema, { timeUnit: "s" })).records).toEqual([
      { time: 1_700_000_000_000, time_ns: 1_700_000_000_000_000_000n, v: 1 },
    ]);
    await expect(file("cpu v=1 1700000000000\n", schema)).rejects.toThrow("give --time-unit ms");
  });

  test("gives a point without a time the present if it is live, and rejects it in a file", async () => {
    const schema = { time: t.timestamp, v: t.int };
    const before = Date.now();
    const [{ time }] = (await live("cpu v=1\n", schema)).records;
    expect([time >= before, time <= Date.now()]).toEqual([true, true]);
    expect((await file(`cpu v=1\ncpu v=2 ${NOON}\n`, schema)).rejected).toMatchObject([{ line: 1, field: "time" }]);
  });

  test("reads one measurement, and names the others if it isn't there", async () => {
    const content = `mem free=1i ${NOON}\ncpu\\ load v=1 ${NOON}\n`;
    const schema = { v: t.int };
    expect(await file(content, schema, { measurement: "cpu load" })).toMatchObject({ lines: [2], rejected: [] });
    await expect(file(content, schema, { measurement: "cpu" })).rejects.toThrow('It has "mem", "cpu load"');
    await expect(file(content, { w: t.int })).rejects.toThrow('lacks the column "w"');
  });
});
