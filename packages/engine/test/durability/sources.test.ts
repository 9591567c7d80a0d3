import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { Recording, scratchFolder } from "../support/crash-job.ts";
import { FaultyDisk } from "../support/faulty-disk.ts";
import { compile, jobOf, range } from "../support/run-job.ts";
import { csvOf, relay, shop, testSource, until } from "./jobs.ts";

const timed = await relay();

/** The runs of one job in one data directory. */
function directory(compiled = timed) {
  const [dataDir, recording] = [scratchFolder(), new Recording()];
  const start = (inputs, options = {}) => recording.start(compiled, { dataDir, inputs, ...options });
  const times = () => recording.lines.map(({ row }) => row.ts);
  return { dataDir, recording, start, times };
}

async function crash(run) {
  run.abort(new Error("crashed"));
  await expect(run.finished).rejects.toThrow("crashed");
}

async function suspend(run) {
  run.stop();
  await run.finished;
  expect(run.durability().state).toBe("suspended");
}

describe("a connector", () => {
  test("is acknowledged, and its events are seen, only once they are durable", async () => {
    const { start, times } = directory();
    const [source, disk] = [testSource(), new FaultyDisk()];
    const run = start({ in: source.input }, { disk });
    await run.started;
    let allow;
    const allowed = new Promise((resolve) => (allow = resolve));
    disk.beforeCall = (call) => (call === "sync" ? allowed : undefined);
    source.send([1, 2]);
    await until(() => expect(run.sources()[0].waiting).toBe(2));
    expect([source.seen.acknowledged, times()]).toEqual([[], []]);
    allow();
    await until(() =>
      expect([source.seen.acknowledged, times()]).toEqual([
        [1, 2],
        [1, 2],
      ]),
    );
    await suspend(run);
    expect(source.seen.isClosed).toBe(true);
  });

  test("goes on after its own last bookmark, and hears nothing of a replay", async () => {
    const { start, times } = directory();
    const afters = [];
    for (const [at, label] of ["a", "a", "b", "a"].entries()) {
      const source = testSource(label);
      const run = start({ in: source.input });
      source.send([at], { bookmark: { next: at + 1 } });
      await until(() => expect(times()).toContain(at));
      await crash(run);
      expect(source.seen.acknowledged).toEqual([at]);
      afters.push(...source.seen.after);
    }
    expect(afters).toEqual([undefined, { next: 1 }, undefined, { next: 2 }]);
    expect(times()).toEqual([0, 1, 2, 3]);
  });

  test("moves time with a heartbeat, but not with silence while it has a backlog", async () => {
    const { start, times, recording } = directory(await relay('{ time: "ts", slack: "1h" }'));
    const source = testSource();
    const run = start({ in: source.input }, { idleTimeoutMs: 0 });
    source.send([10, 30], { heartbeat: 20, backlog: 5 });
    await until(() => expect(times()).toEqual([10]));
    await setTimeout(60);
    expect(run.sources()).toMatchObject([{ time: 20, backlog: 5, records: 2 }]);
    source.send([19], { backlog: 0 });
    await until(() => expect(times()).toEqual([10, 30]));
    expect(recording.problems).toMatchObject([{ kind: "late", ts: 19 }]);
    await suspend(run);
  });
});

describe("a replay", () => {
  test("finds late what an idle time-out had made late, whatever the new run's settings", async () => {
    const { start, times, recording } = directory();
    const source = testSource();
    const run = start({ in: source.input }, { idleTimeoutMs: 0 });
    source.send([0]);
    await until(() => expect(run.sources()[0].time).toBeGreaterThan(5));
    source.send([5, 1e6]);
    await until(() => expect(times()).toEqual([0, 1e6]));
    await crash(run);
    const resumed = start({ in: [] }, { slackMs: 1e7 });
    await expect(resumed.finished).resolves.toMatchObject({ events: 2, late: 1 });
    expect([times(), recording.problems.length]).toEqual([[0, 1e6], 1]);
  });

  test("gives events without a time column the times at which they first came", async () => {
    const { start, recording } = directory(await relay("{}"));
    const source = testSource();
    const run = start({ in: source.input });
    source.send([7]);
    await until(() => expect(recording.lines).toHaveLength(1));
    const before = structuredClone(recording.lines);
    await crash(run);
    await setTimeout(3);
    await suspend(start({ in: testSource().input }));
    expect(recording.lines).toEqual(before);
  });
});

describe("a stop", () => {
  test("lets no time run out: events within the slack wait for the next run", async () => {
    const job = `j.stream("in", { ts: t.int }, { time: "ts", slack: "10ms" }).output("out");`;
    const { start, times } = directory(await compile(jobOf(job)));
    const source = testSource();
    const run = start({ in: source.input });
    source.send([1, 20, 15]);
    await until(() => expect(times()).toEqual([1]));
    await suspend(run);
    expect(times()).toEqual([1]);
    await start({ in: { kind: "events", events: [[{ ts: 12 }]] } }).finished;
    expect(times()).toEqual([1, 12, 15, 20]);
  });

  test("at once replays the log, and reads no source", async () => {
    const { start, times } = directory();
    const [first, second] = [testSource(), testSource()];
    const run = start({ in: first.input });
    first.send([1]);
    await until(() => expect(times()).toEqual([1]));
    await crash(run);
    second.send([2]);
    await suspend(start({ in: second.input }));
    expect([times(), second.seen.after]).toEqual([[1], []]);
  });
});

test.each(["durable", "volatile"])("a paused %s run reads nothing, and lets no idle time pass", async (kind) => {
  const { start, times } = directory();
  const source = testSource();
  const run = start(
    { in: source.input },
    { idleTimeoutMs: 20_000, ...(kind === "volatile" && { dataDir: undefined }) },
  );
  run.pause();
  source.send([1]);
  await run.started;
  await setTimeout(30);
  expect([run.isPaused, source.seen.after, times()]).toEqual([true, [], []]);
  run.resume();
  source.end();
  await run.finished;
  expect(times()).toEqual([1]);
});

describe("other input", () => {
  const sales = range(3000, (ts) => ({ ts, item: "a".repeat(4000), count: 1 }));

  /** A silent second stream holds the job back, so that it is suspended in the middle of its file. */
  async function halfway() {
    const [folder, job] = [scratchFolder(), directory(shop)];
    const file = (name, events, options) => {
      if (events) writeFileSync(join(folder, name), csvOf(events));
      return { kind: "file", path: join(folder, name), label: name, options };
    };
    const inputs = { sales: file("sales.csv", sales), returns: testSource().input };
    const run = job.start(inputs, { settings: { batchSize: 16 } });
    await until(() => expect(run.totals().events).toBeGreaterThan(0));
    await suspend(run);
    expect(run.sources()[0].records).toBeLessThan(sales.length);
    return { ...job, file, folder };
  }

  test("is refused where a file has been begun, unless it has the same bytes", async () => {
    const { start, file, folder } = await halfway();
    const refusal = (input) => expect(start({ returns: [], ...input }).finished).rejects;
    copyFileSync(join(folder, "sales.csv"), join(folder, "moved.csv"));
    const edited = sales.with(2900, { ...sales[2900], count: 2 });
    await refusal({ sales: file("sales.csv", edited) }).toThrow(/"sales" can't resume: .* sales.csv has changed since/);
    await refusal({ sales: [] }).toThrow("a part of sales.csv, and it is now given events");
    await refusal({ sales: file("moved.csv", null, { decimalMark: "," }) }).toThrow("other columns or reading options");
    await expect(start({ sales: file("moved.csv") }).finished).rejects.toThrow(
      "without an input it would end for good",
    );
    await expect(start({ sales: file("moved.csv"), returns: [] }).finished).resolves.toMatchObject({ events: 3000 });
  });

  test("is refused once the job has finished, while the same input changes nothing", async () => {
    const { start, recording, dataDir } = directory(shop);
    const generated = (seed) => ({ sales: { kind: "generator", seed, events: 50 } });
    const first = start(generated(1));
    const stored = () => ["snapshots", "log"].map((name) => readdirSync(join(dataDir, name)));
    const before = [await recording.resultOf(first), stored()];
    expect([await recording.resultOf(start(generated(1))), stored()]).toEqual(before);
    await expect(start(generated(2)).finished).rejects.toThrow("the generator has changed since");
    await expect(start({ ...generated(1), returns: [] }).finished).rejects.toThrow(
      "was given no input, so it has ended",
    );
  });

  test("is refused if leaving it out would let a generator take its place", async () => {
    const { start } = directory(shop);
    const run = start({ sales: testSource().input, returns: testSource().input });
    await until(() => expect(run.durability().logBytes).toBeGreaterThan(100));
    await suspend(run);
    await expect(start({}).finished).rejects.toThrow("fed by test source, and now a generator would feed it");
  });

  test("may be a file after live input, and mustn't be shorter if it restarts", async () => {
    const { start, times, dataDir } = directory();
    const events = (async function* () {
      yield [{ ts: 1 }, { ts: 2 }];
      await new Promise(() => {});
    })();
    const run = start({ in: { kind: "events", events } });
    await until(() => expect(times()).toEqual([1, 2]));
    await crash(run);
    await expect(start({ in: [{ ts: 1 }] }).finished).rejects.toThrow("events ends before the 2 records");
    writeFileSync(join(dataDir, "in.csv"), "ts\n4\n3\n");
    await start({ in: { kind: "file", path: join(dataDir, "in.csv") } }).finished;
    expect(times()).toEqual([1, 2, 3, 4]);
  });
});
