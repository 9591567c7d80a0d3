import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runClean, runWithCrashes, scratchFolder } from "../support/crash-job.ts";
import { csvOf, shop, shopEvents } from "./jobs.ts";

const SEEDS = Number(process.env.MILLRACE_CRASH_SEEDS ?? 4);

async function compareUnderCrashes(optionsOf) {
  const all = { crashes: 0, suspensions: 0, snapshots: 0, resumedMidway: 0, replays: 0 };
  let clean;
  for (let seed = 1; seed <= SEEDS; seed++) {
    const options = optionsOf(seed);
    clean = await runClean(shop, options);
    const { result, seen } = await runWithCrashes(shop, options, { seed, crashes: 8 });
    expect(result, `seed ${seed}`).toEqual(clean);
    for (const name in all) all[name] += seen[name];
  }
  expect(Object.keys(all).filter((name) => name !== "suspensions" && all[name] === 0)).toEqual([]);
  return clean;
}

test("live input gives the same output, state, problems and totals through any crash", async () => {
  const clean = await compareUnderCrashes((seed) => ({
    inputs: shopEvents(seed),
    chunk: 1,
    settings: { batchSize: 8 },
  }));
  expect(Math.min(clean.totals.late, clean.totals.rejected, clean.totals.errors)).toBeGreaterThan(0);
  expect(clean.problems.filter((problem) => problem.includes("isFarFuture"))).toHaveLength(1);
}, 600_000);

test("so do files, though each run cuts them differently", async () => {
  const folder = scratchFolder();
  await compareUnderCrashes((seed) => {
    const events = shopEvents(seed, 3000);
    events.sales[1500].ts = 0;
    for (const name in events) writeFileSync(join(folder, name), csvOf(events[name]));
    return (attempt) => {
      const options = { sortMemoryBytes: 2 ** (13 + (attempt % 4)) };
      const inputs = Object.keys(events).map((name) => [name, { kind: "file", path: join(folder, name), options }]);
      return { inputs: Object.fromEntries(inputs), settings: { batchSize: 64 } };
    };
  });
}, 600_000);

test("so does a generator", async () => {
  await compareUnderCrashes((seed) => ({ inputs: { sales: { kind: "generator", seed, rate: 10_000 } } }));
}, 600_000);
