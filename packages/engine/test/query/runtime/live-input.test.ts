import { setTimeout } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { liveInput } from "../../support/run-job.ts";
import { compileScript, eventually, watch } from "./support.ts";

const DAY_MS = 86_400_000;

afterEach(() => vi.restoreAllMocks());

async function start(clause, options = {}) {
  const [a, b] = [liveInput(), liveInput()];
  const script = `CREATE STREAM A (v INT) ${clause}; CREATE STREAM B (v INT) ${clause};
    CREATE QUERY left_window AS Select Dstream(v) From (Select v From A [Range 20] Union All Select v From B [Range 20]) As U;
    CREATE QUERY seen AS Select v From A Union All Select v From B;`;
  const watched = watch(await compileScript(script), { ...options, inputs: { A: a.input, B: b.input } });
  const values = (name) => watched.of(name).map(([, v]) => v);
  const end = () => {
    a.end();
    b.end();
    return watched.result;
  };
  return { ...watched, a, b, values, end };
}

test.each([
  ["by default", "TIMESTAMP BY ts", {}, Date.now],
  ["with an idle timeout, in ticks", "TIMESTAMP BY ts", { idleTimeoutMs: 20 }, () => 5],
  ["in arrival time", "", {}, () => 0],
])("windows close while one stream is silent and the other pauses: %s", async (_, clause, options, now) => {
  const { a, values, end } = await start(clause, options);
  a.send({ ts: now(), v: 1 });
  await eventually(() => expect(values("left_window")).toEqual([1]));
  expect((await end()).problems).toEqual([]);
});

test("an element older than the slack is counted and kept as late", async () => {
  const { a, values, end } = await start("TIMESTAMP BY ts SLACK 5");
  a.send({ ts: 10, v: 1 }, { ts: 5, v: 2 }, { ts: 4, v: 3 });
  const { totals, problems } = await end();
  expect([values("seen"), totals.late]).toEqual([[2, 1], 1]);
  expect(problems).toMatchObject([{ kind: "late", input: "A", ts: 4, event: expect.stringContaining('"v":3') }]);
});

test.each([
  ["now", Date.now(), [0, 365 * DAY_MS, 1, 2], [0, 2, 3]],
  ["now, and first", Date.now(), [365 * DAY_MS, 0, 1], [1, 2]],
  ["now, and last", Date.now(), [0, 1, 365 * DAY_MS], [0, 1]],
  ["in old data", 978_307_200_000, [0, 365 * DAY_MS, 1, 2], [0, 2, 3]],
])("one element dated a year ahead is set aside, and the others survive: %s", async (_, base, offsets, kept) => {
  const { a, values, end } = await start("TIMESTAMP BY ts", { idleTimeoutMs: 60_000 });
  offsets.forEach((offset, v) => a.send({ ts: base + offset, v }));
  const { problems } = await end();
  expect(values("seen")).toEqual(kept);
  expect(problems).toMatchObject([
    { kind: "rejected", field: "ts", cause: "it is dated 8760 hours ahead of the stream" },
  ]);
});

test.each([3, 400])("input after an outage of %i days is neither set aside nor late", async (days) => {
  const { a, values, end } = await start("TIMESTAMP BY ts");
  const now = Date.now();
  [now - days * DAY_MS, now, now + 1].forEach((ts, v) => a.send({ ts, v }));
  expect([(await end()).problems, values("seen")]).toEqual([[], [0, 1, 2]]);
});

test("a day's backlog on one stream isn't late while another is live, even if it pauses", async () => {
  const { a, b, values, end } = await start("TIMESTAMP BY ts");
  const now = Date.now();
  a.send({ ts: now, v: 9 });
  b.send({ ts: now - DAY_MS, v: 1 });
  await setTimeout(1100);
  b.send({ ts: now - DAY_MS + 1, v: 2 }, { ts: now - 1, v: 3 });
  expect([(await end()).problems, values("seen")]).toEqual([[], [1, 2, 3, 9]]);
});

test("arrival time goes on when the wall clock steps back", async () => {
  const { a, values, end } = await start("");
  a.send({ v: 1 });
  await eventually(() => expect(values("seen")).toEqual([1]));
  vi.spyOn(Date, "now").mockReturnValue(Date.now() - DAY_MS);
  a.send({ v: 2 });
  await eventually(() => expect(values("left_window")).toEqual([1, 2]));
  expect((await end()).problems).toEqual([]);
});
