import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { createGzip, constants } from "node:zlib";
import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { fieldsOf, t } from "../../src/columns/column-type.ts";
import { UsageError } from "../../src/errors.ts";
import { readFile, readLive, recordToJson } from "../../src/formats/index.ts";
import { collect, EVERY_TYPE, everyTypeRecord, file, folder, pieces, request, saved, SEEDED } from "./support.ts";

const TIMED = { at: t.int, name: t.text };
afterEach(() => vi.unstubAllEnvs());

/** Large enough for several chunks, with many equal times. */
function shuffledCsv(count: number) {
  const rows = Array.from({ length: count }, (_, index) => ({ at: (index * 7919) % 1000, name: `row ${index}` }));
  return { rows, text: `at,name\n${rows.map(({ at, name }) => `${at},${name}\n`).join("")}` };
}

it("a nullable field that must appear may be missing from a record, but not from a file", async () => {
  const asked = request({ id: t.int, note: t.text.nullable });
  asked.fields = asked.fields.map((field) => ({ ...field, mustAppear: true }));
  const read = (text) => collect(asked.fields, readFile(saved(text), asked));
  await expect(read("id\n1\n")).rejects.toThrow('lacks the column "note"');
  await expect(read('{"id":1}\n')).rejects.toThrow('lacks the column "note"');
  expect((await read('{"id":1}\n{"id":2,"note":"a"}\n')).records.map(({ note }) => note)).toEqual([null, "a"]);
  expect((await collect(asked.fields, readLive(pieces('{"id":1}\n'), asked))).records).toHaveLength(1);
});

describe("a regular file", () => {
  it("reads the flights of vega-datasets as JSON.parse and Date do", async () => {
    const text = readFileSync(new URL("../../../../node_modules/vega-datasets/data/flights-20k.json", import.meta.url));
    const expected = (JSON.parse(text.toString()) as { date: string }[])
      .map((flight) => ({ ...flight, date: Date.parse(`${flight.date} UTC`) }))
      .sort((a, b) => a.date - b.date);
    const schema = { date: t.timestamp, delay: t.int, distance: t.int, origin: t.text, destination: t.text };
    const { records, rejected } = await file(text, schema, {}, "date");
    expect(rejected).toEqual([]);
    expect(records).toHaveLength(20_000);
    expect(JSON.stringify(records)).toBe(JSON.stringify(expected));
  });

  it.each([1, 1e6, 1e9])("is sorted stably in %d bytes of memory", async (sortMemoryBytes) => {
    const { rows, text } = shuffledCsv(80_000);
    const { records, lines, rejected, progress } = await file(`${text}x,bad\n`, TIMED, { sortMemoryBytes }, "at");
    const order = [...rows.keys()].sort((a, b) => rows[a].at - rows[b].at);
    expect(JSON.stringify(records)).toBe(JSON.stringify(order.map((index) => rows[index])));
    expect(lines.join()).toBe(order.map((index) => index + 2).join());
    expect(rejected).toMatchObject([{ line: 80_002 }]);
    expect(progress).toEqual(progress.toSorted((a, b) => a! - b!));
    expect(progress.at(-1)).toBe(1);
  });

  it("brings every type through a sort on disk", async () => {
    const fields = fieldsOf(EVERY_TYPE);
    const given = fc.sample(everyTypeRecord, SEEDED);
    const text = given.map((record) => recordToJson(fields, record)).join("\n");
    const { records } = await file(text, EVERY_TYPE, { sortMemoryBytes: 1 }, "at");
    expect(records).toStrictEqual(given.toSorted((a, b) => a.at - b.at));
    expect(records.every(({ items, json }) => Object.isFrozen(items) && Object.isFrozen(json))).toBe(true);
  });

  it("sorts in the temporary folder, and leaves nothing there when the reader stops early", async () => {
    const path = saved(shuffledCsv(1000).text);
    const asked = request(TIMED, { sortMemoryBytes: 1 }, "at");
    const scratch = join(folder, "scratch");
    vi.stubEnv("TMPDIR", scratch);
    await expect(collect(asked.fields, readFile(path, asked))).rejects.toThrow(`needs room in ${scratch}`);
    mkdirSync(scratch);
    const openFiles = readdirSync("/dev/fd").length;
    for await (const { rows } of readFile(path, asked)) if (rows.length > 0) break;
    expect(readdirSync(scratch)).toEqual([]);
    expect(readdirSync("/dev/fd")).toHaveLength(openFiles);
  });

  it("is a usage error if it isn't there, or an option is wrong", async () => {
    await expect(collect([], readFile(join(folder, "none"), request(TIMED)))).rejects.toThrow(UsageError);
    await expect(collect([], readFile(folder, request(TIMED)))).rejects.toThrow("it is a directory");
    expect(() => readFile(folder, request(TIMED, { dateOrder: "ydm" as "ymd" }))).toThrow("--date-order must be");
  });
});

describe("live input", () => {
  const starts = ["at,name\r1,a\r", 'at,name\n1,"a"\n', '{"at":1,"name":"a"}\n', '[{"at":1,"name":"a"}'];

  it.each(starts.flatMap((text) => [false, true].map((zipped) => ({ text, zipped }))))(
    "delivers $text while the source is still open (gzip: $zipped)",
    async ({ text, zipped }) => {
      const source = zipped ? createGzip({ flush: constants.Z_SYNC_FLUSH }) : new PassThrough();
      source.write(text);
      const chunks = readLive(source, request(TIMED))[Symbol.asyncIterator]();
      expect((await chunks.next()).value).toMatchObject({ rows: { length: 1 }, progress: null });
      await chunks.return?.();
      source.destroy();
    },
  );

  it("includes a named pipe, which keeps its order", async () => {
    const path = join(folder, "pipe");
    execFileSync("mkfifo", [path]);
    const asked = request(TIMED, {}, "at");
    const reading = collect(asked.fields, readFile(path, asked));
    await writeFile(path, "at,name\n2,b\n1,a\n");
    expect((await reading).records.map(({ at }) => at)).toEqual([2, 1]);
  });
});
