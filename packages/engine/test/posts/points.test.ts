import fc from "fast-check";
import { expect, test } from "vitest";
import { UNKNOWN } from "../../src/runtime/posts/points/known-series.ts";
import { PointRouter } from "../../src/runtime/posts/points/point-router.ts";
import { fieldsOf, t } from "../../src/columns/column-type.ts";
import { Recording, scratchFolder } from "../support/crash-job.ts";
import { compile, jobOf } from "../support/run-job.ts";
import { startPosted } from "./support.ts";

const JOB = `
j.stream("cpu", { time: t.timestamp, time_ns: t.bigint, load: t.float }, { time: "time" }).output("loads");
j.stream("disk", { at: t.int, used: t.int }, { time: "at", slack: 1000 }).output("usage");`;

async function start(options = {}, recording = new Recording()) {
  const posted = startPosted(await compile(jobOf(JOB)), ["cpu", "disk"], options, recording);
  const write = (text, precision = "ms", idempotencyKey?) =>
    posted.run.writePoints({ body: Buffer.from(text), precision, idempotencyKey });
  const rows = async () => {
    posted.run.stop();
    await posted.run.finished;
    return (output) => recording.lines.filter((line) => line.output === output).map(({ row }) => row);
  };
  return { ...posted, write, rows };
}

test("every precision gives exact nanoseconds, and a point without a time gets the present", async () => {
  const { write, rows } = await start();
  const times = [
    ["ns", -1n, 1n],
    ["ns", 7n, 1n],
    ["us", 1234n, 1000n],
    ["ms", 5n, 10n ** 6n],
    ["s", 6n, 10n ** 9n],
    ["m", 7n, 60n * 10n ** 9n],
    ["h", 8n, 3600n * 10n ** 9n],
    ["ns", 1700000000123456789n, 1n],
  ];
  for (const [precision, count] of times)
    expect(await write(`cpu load=1 ${count}`, precision)).toMatchObject({ taken: 1 });
  const before = Date.now();
  await write("cpu load=2", "h");
  const loads = (await rows())("loads");
  const present = loads.pop();
  expect(loads.map(({ time_ns }) => time_ns)).toEqual(times.map(([, count, unit]) => count * unit));
  expect(loads.map(({ time }) => time)).toEqual([-1, 0, 1, 5, 6000, 420_000, 28_800_000, 1700000000123]);
  expect(present.time_ns).toBe(BigInt(present.time) * 10n ** 6n);
  expect(Math.abs(present.time - before)).toBeLessThan(60_000);
});

test("a write's points are routed and sorted, and each one that is dropped is told and kept", async () => {
  const { write, rows, recording } = await start();
  expect(await write("cpu load=1 30\r\n\n# note\nDisk used=1i 5000\ncpu load=2 10\ncpu load=3 30")).toMatchObject({
    taken: 4,
    dropped: [],
  });
  const { taken, dropped } = await write(
    [
      'mem note="two',
      'lines" 40',
      "disk used=2i 4000",
      "disk used=3i 3999",
      "cpu load=4 29",
      "cpu other=1 40",
      `cpu load=5 ${Date.now() + 7_200_000}`,
      "cpu load=6 9223372036855",
      'cpu note="open',
      "cpu load=7 30",
    ].join("\n"),
  );
  expect(taken).toBe(2);
  expect(dropped.map(({ line, outcome }) => `${line} ${outcome}`).join()).toBe(
    "1 rejected,4 late,5 late,6 rejected,7 rejected,8 malformed,9 malformed",
  );
  expect(dropped[0].cause).toContain('no stream takes the measurement "mem"');
  const rowsOf = await rows();
  expect(rowsOf("loads").map(({ load }) => load)).toEqual([2, 1, 3, 7]);
  expect(rowsOf("usage")).toEqual([
    { at: 4000, used: 2 },
    { at: 5000, used: 1 },
  ]);
  expect(recording.problems).toHaveLength(dropped.length);
});

test("an answered write outlasts a crash, and its repeat adds nothing", async () => {
  const [dataDir, recording] = [scratchFolder(), new Recording()];
  const body = "cpu load=1 20\ndisk used=1i 10\ncpu load=x 20\ncpu load=2 10";
  const first = await start({ dataDir }, recording);
  const answer = await first.write(body, "ms", "key");
  await first.crash();
  const second = await start({ dataDir }, recording);
  expect(await second.write(body, "ms", "key")).toEqual({ ...answer, taken: 3, isRepeat: true });
  expect(await second.write(body, "s", "key")).toMatchObject({ reason: "conflict" });
  second.run.pause();
  expect(await second.write(body)).toMatchObject({ reason: "unavailable" });
  second.run.resume();
  await second.write("disk used=2i 5000");
  expect((await second.rows())("loads").map(({ load }) => load)).toEqual([2, 1]);
});

test("a point of a known series is read as it would be by itself", () => {
  const fields = fieldsOf({
    time: t.timestamp,
    time_ns: t.bigint,
    measurement: t.text,
    host: t.enum("a", "b").nullable,
    x: t.float,
    n: t.int.default(3),
    big: t.bigint.nullable,
    y: t.float.nullable,
  });
  const newRouter = () => new PointRouter([{ name: "m", fields, timeField: "time" }]);
  const general = newRouter();
  general.known.read = () => UNKNOWN;
  const read = (router, text) => {
    router.read(Buffer.from(text), "us", [5]);
    const { rows, rejected } = router.collectors[0].take(Infinity).chunk;
    return { values: rows.columns.map((column) => [...column]), causes: rejected.map(({ cause }) => cause) };
  };
  const series = fc.constantFrom("m", "m,host=a", "k,host=b,x=1", "m,host=c", "m,time=7", "m\\ n,host=a");
  const keys = fc.constantFrom(
    ["x"],
    ["x", "n", "big", "y"],
    ["X", "x"],
    ["x", "X"],
    ["other", "x"],
    ["x", "host"],
    ["x", "time_ns"],
  );
  const odd = [
    "-0",
    "-0i",
    "1.",
    ".5",
    "1.5i",
    "3u",
    "1e3",
    "-",
    "",
    "t",
    '"1"',
    "1.2.3",
    "9007199254740993i",
    "0.1234567890123456",
  ];
  const plain = fc.oneof(
    fc.integer().map((n) => `${n}i`),
    fc.integer().map((n) => String(n / 1000)),
  );
  const value = fc.oneof({ arbitrary: plain, weight: 6 }, fc.constantFrom(...odd));
  const ending = fc.constantFrom(
    " 1700000000123456",
    " 1700000000123456",
    " 2700000000123456",
    " 17000000001234567",
    " 12",
    " 12",
    " -12",
    "",
    " ",
    " 1x",
    " 1\r",
    " 99999999999999999999",
  );
  const later = fc.array(fc.tuple(fc.array(value, { minLength: 4, maxLength: 4 }), ending), { minLength: 8 });
  fc.assert(
    fc.property(series, keys, later, (name, names, points) => {
      const lines = [[["1", "1", "1", "1"], " 1"], ...points].map(
        ([values, end]) => `${name} ${names.map((key, at) => `${key}=${values[at]}`)}${end}`,
      );
      const alone = lines.map((line) => read(general, line));
      expect(read(newRouter(), lines.join("\n"))).toEqual({
        values: fields.map((_, at) => alone.flatMap(({ values }) => values[at])),
        causes: alone.flatMap(({ causes }) => causes),
      });
    }),
    { numRuns: Number(process.env.MILLRACE_PROPERTY_RUNS ?? 100), seed: Number(process.env.MILLRACE_SEED ?? 1) },
  );
});
