import { describe, expect, test, vi } from "vitest";
import { compile, jobOf, liveInput, observe, runJob } from "./support/run-job.ts";

const HOLDS = `
  const funds = j.table("funds", { key: { id: t.int }, columns: { cents: t.int.default(100) } });
  const holds = j.table("holds", { key: { id: t.text }, columns: { cents: t.int, until: t.timestamp }, expires: "until" });
  const requests = j.stream("in", { at: t.timestamp, id: t.text, forMs: t.int.nullable }, { time: "at" });
  requests.filter((e) => e.forMs !== null).transact("hold", {
    access: (op) => ({
      take: op.modify(funds, () => 0, (row) => (row.cents -= 10)),
      hold: op.write(holds, (e) => e.id, (e) => ({ cents: 10, until: e.at + e.forMs })),
    }),
  });
  requests.filter((e) => e.forMs === null).transact("capture", {
    access: (op) => ({ hold: op.delete(holds, (e) => e.id, (_, __, c) => c.exists || abort("no hold")) }),
  }).output("captures");
  holds.expired.transact("release", {
    access: (op) => ({ back: op.modify(funds, () => 0, (row, e) => (e.id === "stuck" ? abort("stuck") : (row.cents += e.cents))) }),
    output: { id: t.text, committed: t.bool },
    postprocess: (e, r) => ({ id: e.id, committed: r.committed }),
  }).output("released");`;

const hold = (at, id, forMs) => ({ at, id, forMs });
const capture = (at, id) => ({ at, id, forMs: null });
const released = ({ outputs }) =>
  (outputs.released ?? []).map(({ ts, row }) => `${ts} ${row.id}${row.committed ? "" : " aborted"}`);

describe.each([
  { strategy: "serial", threads: 1, batchSize: 1 },
  { strategy: "signal/op/eager", threads: 2, batchSize: 100 },
  { strategy: "bfs/chain/lazy", threads: 3, batchSize: 100 },
])("expiry under $strategy", (settings) => {
  const run = (...events) => runJob(HOLDS, { in: events }, { settings });

  test("a capture at the very instant of its hold's expiry is too late, and one just before is in time", async () => {
    const result = await run(hold(0, "early", 10), hold(0, "exact", 10), capture(9, "early"), capture(10, "exact"));
    expect(result.rows("captures").map(({ reason }) => reason)).toEqual([null, "no hold"]);
    expect(released(result)).toEqual(["10 exact"]);
    expect(result.state).toEqual({ funds: [{ key: [0], row: { cents: 90 } }], holds: [] });
  });

  test("rows go in order of time, then key, and none goes after the job's last timestamp", async () => {
    const result = await run(hold(0, "b", 5), hold(0, "a", 5), hold(0, "z", 4), hold(0, "kept", 8), capture(7, "none"));
    expect(released(result)).toEqual(["4 z", "5 a", "5 b"]);
    expect(result.state.holds.map(({ key }) => key)).toEqual([["kept"]]);
  });

  test("a time that has come means the next instant, and a new time replaces the old", async () => {
    const result = await run(hold(5, "past", -3), hold(5, "moved", 2), hold(6, "moved", 3), capture(20, "none"));
    expect(released(result)).toEqual(["6 past", "9 moved"]);
  });

  test("a row whose expiry aborts stays until its time is changed", async () => {
    const result = await run(hold(0, "stuck", 2), capture(10, "none"), hold(20, "stuck", 2), capture(30, "none"));
    expect(released(result)).toEqual(["2 stuck aborted", "22 stuck aborted"]);
    expect(result.state.holds).toHaveLength(1);
  });
});

test("a row expires while live input is idle", async () => {
  const live = liveInput();
  const { seen, result } = observe(await compile(jobOf(HOLDS)), { inputs: { in: live.input }, idleTimeoutMs: 20 });
  live.send(hold(1000, "idle", 100));
  await vi.waitFor(() => expect(released(seen)).toEqual(["1100 idle"]), { timeout: 30_000 });
  live.end();
  expect((await result).state).toEqual({ funds: [{ key: [0], row: { cents: 100 } }], holds: [] });
});

describe("late events", () => {
  const ECHO = `j.stream("in", { at: t.int }, { time: "at", slack: 5 }).output("out");`;
  const events = [10, 5, 4, 20, 14, 15].map((at) => ({ at }));

  test("are set aside and reported, and the rest is put in order", async () => {
    const { rows, totals, problems } = await runJob(ECHO, { in: events });
    expect(rows().map(({ at }) => at)).toEqual([5, 10, 15, 20]);
    expect(totals.late).toBe(2);
    expect(problems).toEqual([
      { kind: "late", input: "in", ts: 4, frontier: 5, event: '{"at":4}' },
      { kind: "late", input: "in", ts: 14, frontier: 15, event: '{"at":14}' },
    ]);
  });

  test("are judged by the run's slack if it has one", async () => {
    expect((await runJob(ECHO, { in: events }, { slackMs: 6 })).rows()).toHaveLength(6);
    expect((await runJob(ECHO, { in: events }, { slackMs: 0 })).rows()).toEqual([{ at: 10 }, { at: 20 }]);
  });
});

test("a window includes both its ends, and ticks take their turn by declaration", async () => {
  const { rows } = await runJob(
    `const prices = j.table("prices", { key: { id: t.int }, columns: { cents: t.int } });
    j.stream("in", { at: t.int }, { time: "at" }).transact("set", {
      access: (op) => ({ set: op.write(prices, () => 0, (e) => ({ cents: e.at })) }),
    });
    j.ticks(10).transact("recent", {
      access: (op) => ({ seen: op.window(prices, () => 0, 10, (versions) => versions.map((v) => v.row.cents).join()) }),
      output: { time: t.int, seen: t.text },
      postprocess: (e, r) => ({ time: e.time, seen: r.values.seen }),
    }).output("out");`,
    { in: [1, 9, 10, 20, 29].map((at) => ({ at })) },
  );
  expect(rows()).toEqual([
    { time: 10, seen: "1,9,10" },
    { time: 20, seen: "10,20" },
  ]);
});
