import { describe, expect, test } from "vitest";
import { Recording, runClean, runWithCrashes, scratchFolder } from "../support/crash-job.ts";
import { compile, jobOf } from "../support/run-job.ts";
import { until } from "./jobs.ts";

/** An event names its setting, and takes as many random numbers as that says, so one made otherwise shows ever after. */
const dice = (settings = "{ dice: t.int.default(1) }", count = "settings.dice") =>
  compile(
    jobOf(`
  j.stream("in", { n: t.int, dice: t.int, sum: t.int })
    .generator("rolls", { events: 1e9, settings: ${settings} }, (draw, settings) => {
      let sum = draw.int(1, ${count}) * 0;
      for (let die = 0; die < ${count}; die++) sum += draw.int(0, 999);
      return { n: draw.index, dice: ${count}, sum };
    })
    .output("out");`),
  );
const rolling = await dice();

/** The same events from a generator that is never changed: its code says where each setting starts. */
async function rowsWithoutChanges(rows) {
  const starts = rows.filter((row, at) => row.dice !== rows[at - 1]?.dice).reverse();
  const count = `(${starts.map(({ n, dice }) => `draw.index >= ${n} ? ${dice} : `).join("")}0)`;
  const { lines } = await runClean(await dice("{}", count), {
    inputs: { in: { kind: "generator", events: rows.length } },
  });
  return lines.map(({ row }) => row);
}

function directory() {
  const [dataDir, recording] = [scratchFolder(), new Recording()];
  const start = (rate, compiled = rolling, options = {}) =>
    recording.start(compiled, { dataDir, inputs: { in: { kind: "generator", rate } }, ...options });
  return { start, rows: () => recording.lines.map(({ row }) => row) };
}

const statusOf = async (run) => (await run.started, run.sources()[0].generator);
const suspend = (run) => (run.stop(), run.finished);

async function changeThroughCrashes(seed) {
  const input = seed % 2 ? { events: 3000, rate: 20_000 } : { events: 120_000 };
  const [firstSeen, confirmed] = [[], { dice: 1 }];
  let [current, changes, differences] = [null, 0, 0];
  const change = (run) => {
    const dice = 1 + (++changes % 7);
    confirmed.dice = null;
    const asked = changes;
    run.changeGenerator("in", { settings: { dice: String(dice) } }).then(
      () => run === current && asked === changes && (confirmed.dice = dice),
      () => {},
    );
  };
  const onOutput = (slices) => {
    for (const { rows, from, to } of slices) {
      const [n, , sum] = rows.columns;
      for (let at = from; at < to; at++) if ((firstSeen[n[at]] ??= sum[at]) !== sum[at]) differences++;
    }
    change(current);
  };
  const onStart = (run) => {
    current = run;
    statusOf(run).then(
      ({ settings }) => confirmed.dice !== null && Number(settings.dice ?? 1) !== confirmed.dice && differences++,
      () => {},
    );
  };
  const options = { inputs: { in: { kind: "generator", ...input } }, onOutput };
  const { result, seen } = await runWithCrashes(rolling, options, { seed, crashes: 8, onStart });

  const rows = result.lines.map(({ row }) => row);
  expect([differences, rows.length]).toEqual([0, input.events]);
  expect(new Set(rows.map(({ dice }) => dice)).size).toBeGreaterThan(1);
  expect(JSON.stringify(rows) === JSON.stringify(await rowsWithoutChanges(rows))).toBe(true);
  return seen;
}

describe("a change to a running generator", () => {
  test("leaves every event as it was first seen, through crashes", async () => {
    let replays = 0;
    for (let seed = 1; seed <= 6; seed++) replays += (await changeThroughCrashes(seed)).replays;
    expect(replays).toBeGreaterThan(0);
  });

  test("holds through restarts, until the run is given another rate or the code drops the setting", async () => {
    const { start, rows } = directory();
    let run = start(0.001);
    await until(() => expect(rows()).toHaveLength(1));
    await run.changeGenerator("IN", { rate: 2000, settings: { dice: "3" } });
    await until(() => expect(rows().length).toBeGreaterThan(20));
    run.pause();
    await run.changeGenerator("in", { settings: { dice: "4" } });
    run.abort(new Error("crashed"));
    await expect(run.finished).rejects.toThrow("crashed");

    run = start(0.001);
    expect(await statusOf(run)).toEqual({ name: "rolls", rate: 2000, settings: { dice: "4" }, changedAfter: 1 });
    await until(() => expect(rows().at(-1)?.dice).toBe(4));
    await suspend(run);
    expect([...new Set(rows().map(({ dice }) => dice))]).toEqual([1, 3, 4]);

    for (const rate of [500, 0.001]) {
      const before = rows().length;
      run = start(rate);
      expect(await statusOf(run)).toMatchObject({ rate, settings: { dice: "4" } });
      await until(() => expect(rows().length).toBeGreaterThan(before));
      await suspend(run);
    }

    run = start(500, await dice("{ dice: t.bool.default(true) }", "2"), { redeploy: {} });
    await expect(run.finished).rejects.toThrow('The generator setting "dice" (bool)');
    run = start(500, await dice("{}", "2"), { redeploy: {} });
    await until(() => expect(rows().at(-1).dice).toBe(2));
    await suspend(run);
  });

  test("a generator that has thrown goes on after a redeploy that mends it", async () => {
    const { start, rows } = directory();
    const throwing = await dice("{}", `(draw.index === 100 ? undefined.dice : 1)`);
    await expect(start(500, throwing).finished).rejects.toThrow("failed at event 100");
    const run = start(500, await dice("{}", "1"), { redeploy: {} });
    await Promise.race([run.finished, until(() => expect(rows().length).toBeGreaterThan(110))]);
    await suspend(run);
    expect(rows().map(({ n }) => n)).toEqual(rows().map((_, at) => at));
  });

  test("is refused with its cause, and then changes nothing", async () => {
    const recording = new Recording();
    const run = recording.start(rolling, { inputs: { in: { kind: "generator", rate: 1000 } } });
    const refusals = [
      ["out", {}, 'There is no stream "out"'],
      ["in", { rate: 0 }, "The rate must be above 0"],
      ["in", { settings: { sides: "6" } }, 'There is no generator setting "sides". The job has: dice'],
      ["in", { settings: { dice: "many" } }, 'The generator setting "dice" (int)'],
      ["in", { rate: 5, settings: { dice: "0" } }, /tried, and not taken.*int\(1, 0\)/],
    ];
    for (const [stream, change, cause] of refusals)
      await expect(run.changeGenerator(stream, change)).rejects.toThrow(cause);
    expect(await statusOf(run)).toEqual({ name: "rolls", rate: 1000, settings: {} });

    await run.changeGenerator("in", { settings: { dice: "2" } });
    await until(() => expect(recording.lines.at(-1)?.row.dice).toBe(2));
    await suspend(run);
    await expect(run.changeGenerator("in", { rate: null })).rejects.toThrow("has ended");
    const fed = recording.start(rolling, { inputs: { in: [] } });
    await expect(fed.changeGenerator("in", { rate: 1 })).rejects.toThrow("isn't fed by a generator");
    await fed.finished;
  });
});
