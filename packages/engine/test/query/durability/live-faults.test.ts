// Faults on live input that other engines have shipped, with a crash in the middle. Without one, see live-input.test.ts.
import { performance } from "node:perf_hooks";
import { afterEach, expect, test, vi } from "vitest";
import { eventually } from "../runtime/support.ts";
import { liveJob } from "./support.ts";

const [HOUR_MS, DAY_MS] = [3_600_000, 86_400_000];

afterEach(() => vi.restoreAllMocks());

/** As in a process that starts while the wall clock is so far off. */
function shiftClock(shiftMs) {
  const [now, origin] = [Date.now, performance.timeOrigin];
  vi.spyOn(Date, "now").mockImplementation(() => now() + shiftMs);
  vi.spyOn(performance, "timeOrigin", "get").mockReturnValue(origin + shiftMs);
}

async function start(clause, options) {
  const job = liveJob(["A", "B"]);
  const code = `CREATE STREAM A (v INT) ${clause}; CREATE STREAM B (v INT) ${clause};
    CREATE QUERY expired AS Select Dstream(v) From (Select v From A [Range 20] Union All Select v From B [Range 20]) As U;
    CREATE QUERY seen AS Select v From A Union All Select v From B;`;
  await job.start(code, options);
  async function restart(meanwhile, again = options) {
    await job.crash();
    meanwhile?.();
    await job.start(code, again);
  }
  return { job, restart, values: (name) => job.of(name).map(([, v]) => v), problems: job.recording.problems };
}

test("windows that were open at the crash close while both streams stay silent", async () => {
  const { job, restart, values } = await start("TIMESTAMP BY ts");
  await job.send([{ ts: Date.now(), v: 1 }]);
  await job.run.snapshot();
  await restart(null, { idleTimeoutMs: 20 });
  await eventually(() => expect(values("expired")).toEqual([1]));
  await job.end();
});

test("an element older than the slack is late after a crash too, and is kept once", async () => {
  const { job, restart, values, problems } = await start("TIMESTAMP BY ts SLACK 5");
  await job.send([{ ts: 10, v: 1 }]);
  await job.run.snapshot();
  await restart();
  await job.send(
    [
      { ts: 4, v: 3 },
      { ts: 5, v: 2 },
    ],
    "A",
    1,
  );
  await restart();
  expect([(await job.end()).late, values("seen")]).toEqual([1, [2, 1]]);
  expect(problems).toMatchObject([{ kind: "late", ts: 4 }]);
});

test("an element dated a year ahead, just before the crash, is set aside, and those after the crash survive", async () => {
  const { job, restart, values, problems } = await start("TIMESTAMP BY ts");
  const now = Date.now();
  await job.send(
    [
      { ts: now, v: 1 },
      { ts: now + 365 * DAY_MS, v: 9 },
    ],
    "A",
    1,
  );
  await job.run.snapshot();
  await restart();
  await job.send([{ ts: now + 1, v: 2 }]);
  await job.end();
  expect([values("seen"), problems]).toMatchObject([[1, 2], [{ isFarFuture: true }]]);
});

test("a job that was down for a weekend takes the backlog of one stream while the other is live again", async () => {
  shiftClock(-3 * DAY_MS);
  const { job, restart, values, problems } = await start("TIMESTAMP BY ts");
  const friday = Date.now();
  await job.send([{ ts: friday, v: 1 }], "A");
  await job.send([{ ts: friday + 1, v: 2 }], "B");
  await restart(() => vi.restoreAllMocks());
  await job.send([{ ts: Date.now(), v: 5 }], "A");
  await job.send(
    [
      { ts: friday + HOUR_MS, v: 3 },
      { ts: friday + 2 * DAY_MS, v: 4 },
    ],
    "B",
  );
  await job.end();
  expect([values("seen"), problems]).toEqual([[1, 2, 3, 4, 5], []]);
});

test("arrival time goes on when the wall clock has stepped back between two runs", async () => {
  const { job, restart, values, problems } = await start("");
  await job.send([{ v: 1 }]);
  await restart(() => shiftClock(-DAY_MS));
  await job.send([{ v: 2 }], "B");
  await eventually(() => expect(values("expired")).toEqual([1, 2]));
  await job.end();
  expect(problems).toEqual([]);
});
