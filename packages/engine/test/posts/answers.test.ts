import { setTimeout as delay } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { compileJob } from "@millrace/engine";
import { scratchFolder } from "../support/crash-job.ts";
import { compile, jobOf, range } from "../support/run-job.ts";
import { counters, startPosted } from "./support.ts";

const BOTH = ["early", "moves"];
const job = await compile(jobOf(counters()));

test("every event of a post gets its own answer, in order", async () => {
  const { answers, recording } = startPosted(job, BOTH);
  const future = Date.now() + 2 * 3_600_000;
  const events = [
    { at: 1000, key: "a", by: 5 },
    { at: 1000, key: "a", by: 0 },
    { at: 1000, key: "a", by: 13 },
    { at: 1000, key: "a", by: "many" },
    { at: 1000, by: 1 },
    7,
    { at: 999, key: "a", by: 1 },
    { at: future, key: "a", by: 1 },
    { at: 1_700_000_000, key: "a", by: 1 },
    { at: 1001, key: "a", by: 2 },
  ];
  expect(await answers("moves", events)).toEqual([
    { sum: 5 },
    { outcome: "filtered" },
    { outcome: "failed", operator: "filter", cause: expect.stringContaining("unlucky") },
    { outcome: "rejected", field: "by", cause: expect.stringContaining("many") },
    { outcome: "rejected", field: "key", cause: "it is missing" },
    { outcome: "rejected", field: null, cause: expect.any(String) },
    { outcome: "late", ts: 999, frontier: 1000 },
    { outcome: "rejected", field: "at", cause: expect.stringContaining("ahead of the server's clock") },
    { outcome: "rejected", field: "at", cause: expect.stringMatching(/seconds.*ISO 8601/) },
    { sum: 7 },
  ]);
  expect(recording.problems.filter(({ kind }) => kind === "rejected")).toHaveLength(5);
});

test("a body is one event, a list, or refused, and a broken one leaves its neighbours alone", async () => {
  const { post } = startPosted(job, BOTH);
  const line = '{"key":"a","by":1}';
  const shapes = await Promise.all([
    post("moves", `\ufeff{\n"key": "a",\n"by": 1}\n`),
    post("moves", '{"key":"a","by":'),
    post("moves", `[${line}]`),
    post("moves", line, undefined, "jsonl"),
    post("MOVES", `${line}\r\n\r\n${line}\r\n`),
    post("moves", "[]"),
    post(
      "moves",
      range(150, () => ({ other: 1 })),
    ),
  ]);
  expect(shapes.map(({ isSingle, events }) => [isSingle, events.length, events[0]?.outcome])).toEqual([
    [true, 1, "replied"],
    [true, 1, "rejected"],
    [false, 1, "replied"],
    [false, 1, "replied"],
    [false, 2, "replied"],
    [false, 0, undefined],
    [false, 150, "rejected"],
  ]);
  const [before, tooMany, after] = await Promise.all(
    [line, "{}".repeat(100_001), line].map((body) => post("moves", body)),
  );
  expect(tooMany).toMatchObject({ reason: "invalid", message: expect.stringContaining("100,000") });
  expect([before, after].map(({ events }) => events[0].reply)).toEqual(['{"sum":6}', '{"sum":7}']);
  expect(await post("moves", " \n")).toMatchObject({ reason: "invalid" });
  expect(await post("moves", line, "k".repeat(256))).toMatchObject({ reason: "invalid" });
  expect(await post("movies", line)).toMatchObject({
    reason: "unknown",
    message: expect.stringContaining("early, moves"),
  });
});

test("an event without a timestamp gets its time of arrival, and is never late", async () => {
  const { answers, recording } = startPosted(job, BOTH);
  const startMs = Date.now();
  await answers("moves", { key: "a", by: 1 });
  const ahead = startMs + 600_000;
  expect(
    await answers("moves", [
      { at: ahead, key: "a", by: 1 },
      { at: null, key: "a", by: 1 },
    ]),
  ).toEqual([{ sum: 2 }, { sum: 3 }]);
  await vi.waitFor(() => expect(recording.lines).toHaveLength(3));
  expect(Math.abs(recording.lines[0].ts - startMs)).toBeLessThan(60_000);
  expect(recording.lines[2].ts).toBe(ahead);
});

// Idle time never passes for timestamps this old, so only heartbeats can bring these answers.
test("a silent stream is moved on just as far as a reply needs", async () => {
  const { answers, row } = startPosted(job, BOTH);
  for (const sum of [1, 2]) expect(await answers("moves", { at: 50, key: "a", by: 1 })).toEqual([{ sum }]);
  const early = [50, 51].map((at) => ({ at, key: "a", by: 10 }));
  expect(await answers("early", early)).toEqual([{ outcome: "late", ts: 50, frontier: 51 }, { outcome: "accepted" }]);
  expect(await row("totals", "a")).toEqual({ key: "a", sum: 12 });
});

test("within the slack, events are answered in the order of their timestamps", async () => {
  const { answers } = startPosted(await compile(jobOf(counters({ slack: 30 }))), BOTH);
  const events = [120, 100, 110].map((at) => ({ at, key: "a", by: at }));
  expect(await answers("moves", events)).toEqual([{ sum: 330 }, { sum: 100 }, { sum: 210 }]);
});

test("a query that writes the same table doesn't hold a reply back until the next instant", async () => {
  const more = `moves.query("echo", { key: t.text, by: t.int }, "Select Istream(key, 100 As \\"by\\") From input [Now]").transact("bonus", add);`;
  const { answers, row } = startPosted(await compile(jobOf(counters({ more }))), BOTH);
  expect(await answers("moves", { at: 5, key: "a", by: 1 })).toEqual([{ sum: 1 }]);
  expect(await row("totals", "a")).toEqual({ key: "a", sum: 101 });
  expect(await answers("moves", { at: 6, key: "a", by: 1 })).toEqual([{ sum: 102 }]);
});

test("a reply follows events through flatMap, union and invoke", async () => {
  const body = `
    const [a, b] = ["a", "b"].map((name) => j.stream(name, { n: t.int }));
    a.flatMap({ n: t.int }, (e) => Array.from({ length: e.n }, (_, n) => ({ n }))).union(b)
      .invoke("double", { sql: "SELECT 2 * :n AS twice", row: { twice: t.int } })
      .map({ twice: t.int }, (e) => ({ twice: e.twice })).reply();`;
  const { answers } = startPosted(await compile(jobOf(body)), ["a", "b"]);
  const [lists, rows] = await Promise.all([
    answers("a", [{ n: 2 }, { n: 1 }, { n: 0 }]),
    answers(
      "b",
      range(3000, (n) => ({ n })),
    ),
  ]);
  expect(lists).toEqual([[{ twice: 0 }, { twice: 2 }], [{ twice: 0 }], { outcome: "filtered" }]);
  expect(rows).toEqual(range(3000, (n) => ({ twice: 2 * n })));
});

test.each([
  ['j.ticks("1 second").reply();', "stem from no posted event"],
  ['const s = j.stream("s", { n: t.int }); s.reply(); s.filter(() => true).reply();', '"s" has a reply already'],
])("%s is refused", async (body, message) => {
  const compiled = await compile(jobOf(body));
  expect(() => startPosted(compiled, [])).toThrow(message);
});

test("lookups are exact for composite keys, 64-bit integers and decimals", async () => {
  const body = `
    const columns = { id: t.bigint, region: t.text, cents: t.decimal(18, 2) };
    const rows = j.table("rows", { key: { id: t.bigint, region: t.text }, columns: { cents: columns.cents } });
    j.stream("s", columns).transact("put", { access: (op) => ({ put: op.write(rows, (e) => e, (e) => ({ cents: e.cents })) }) });`;
  const { run, post } = startPosted(await compile(jobOf(body)), ["s"]);
  const text = '{"id":9223372036854775807,"region":"a/b é","cents":9999999999999999.99}';
  expect((await post("s", text)).events).toEqual([{ outcome: "accepted" }]);
  expect(await run.lookup("rows", ["9223372036854775807", "a/b é"])).toEqual({ kind: "row", row: text });
  expect(await run.lookup("rows", ["9223372036854775806", "a/b é"])).toEqual({ kind: "row", row: null });
  expect((await run.lookup("rows", ["1"])).message).toContain("(id, region)");
  expect((await run.lookup("rows", ["x", "y"])).message).toContain('"id" (bigint)');
  expect(await run.lookup("other", ["1"])).toMatchObject({ reason: "unknown" });
});

test("a table of a CQL job takes posts and lookups", async () => {
  const source = "Create Table prices (sku Int Primary Key, price Double) Timestamp By ts; Select * From prices;";
  const { answers, row } = startPosted(await compileJob({ source, fileName: "job.cql" }), ["prices"]);
  await answers("prices", [
    { sku: 1, price: 2.5 },
    { sku: 2, price: 3 },
    { sku: 2, diff: -1 },
  ]);
  expect([await row("prices", "1"), await row("prices", "2")]).toEqual([{ sku: 1, price: 2.5 }, null]);
});

test("a pause or the memory limit refuses posts, while repeats and lookups are still answered", async () => {
  const { run, post, answers, row } = startPosted(job, BOTH, { dataDir: scratchFolder(), onMemoryLimit: () => {} });
  const move = { key: "a", by: 1 };
  await post("moves", move, "first");
  run.pause();
  expect(await post("moves", move, "second")).toMatchObject({ reason: "unavailable", message: "The job is paused" });
  expect(await post("moves", move, "first")).toMatchObject({ isRepeat: true });
  expect(await row("totals", "a")).toEqual({ key: "a", sum: 1 });
  run.resume();
  run.setMemoryLimit(1);
  expect(await post("moves", move, "second")).toMatchObject({ reason: "unavailable", message: run.memory().refusal });
  run.setMemoryLimit(2 ** 30);
  expect(await answers("moves", move, "second")).toEqual([{ sum: 2 }]);
});

test("a stalled output gets posts refused, at once past a bound and else after a wait, and none of those counts", async () => {
  let unblock;
  const unblocked = new Promise((resolve) => (unblock = resolve));
  const options = { settings: { batchSize: 16 }, onOutput: () => unblocked };
  const { run, post, row } = startPosted(job, BOTH, options);
  await row("totals", "a");
  const move = { key: "a", by: 1 };
  const pending = range(10_001, () => post("moves", move));
  expect(await pending.at(-1)).toMatchObject({ reason: "busy" });
  await vi.waitFor(() => expect(run.totals().events).toBe(10_000), 30_000);
  const isRefused = () => {
    pending.push(post("moves", move));
    return Promise.race([pending.at(-1), delay(1)]);
  };
  await vi.waitFor(async () => expect(await isRefused()).toMatchObject({ reason: "busy" }), 30_000);
  unblock();
  const answered = (await Promise.all(pending)).filter(({ kind }) => kind === "answered");
  expect(await row("totals", "a")).toEqual({ key: "a", sum: answered.length });
}, 60_000);
