// MILLRACE_CRASH_RUNS sets the number of random jobs, and MILLRACE_SEED the seed.
import { deepStrictEqual } from "node:assert";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runModel } from "../model/run-model.ts";
import { feeds, inputsOf, jobs, schedules } from "../property/arbitraries.ts";
import { sourceOf } from "../property/job-source.ts";
import { runClean, runWithCrashes } from "../support/crash-job.ts";
import { compile } from "../support/run-job.ts";

const RUNS = Number(process.env.MILLRACE_CRASH_RUNS ?? 12);
const SEED = Number(process.env.MILLRACE_SEED ?? 1);
const timeout = 120_000 + RUNS * 5000;

/** Half of the jobs have a union with a flatMap, whose rows share order keys and wait for each other. */
const cases = fc.tuple(jobs, feeds, schedules, fc.boolean()).map(([job, feed, schedule, isTied]) => {
  const derived = [
    { kind: "flatMap", from: 0, other: 0 },
    { kind: "union", from: 0, other: job.streams + (job.ticks ? 1 : 0) },
  ];
  return [isTied ? { ...job, derived } : job, feed, schedule];
});

/** Keeps the feed of changes by table, cut back to the snapshot as the output is. */
function changeFeed() {
  const changes = [];
  const restore = (length) => void (changes.length = length);
  return {
    options: {
      onChange: (change) => changes.push(change),
      onOpen: (durability) => durability.keep("changes", { save: () => changes.length, restore }) || restore(0),
    },
    byTable: () => changes.toSorted((a, b) => a.table.localeCompare(b.table)),
  };
}

/** Each start has other settings, and with `redeploys` other code that means the same. */
async function check(numRuns, { redeploys }) {
  const met = new Set();
  const property = fc.asyncProperty(cases, async ([job, feed, { rotation, threads }]) => {
    const source = sourceOf(job);
    const given = { inputs: inputsOf(job, feed), chunk: Math.min(feed.chunk, Math.ceil(feed.events / 12) || 1) };
    const compiled = await compile(source);
    const [cleanFeed, crashedFeed] = [changeFeed(), changeFeed()];
    const clean = await runClean(compiled, { ...given, ...cleanFeed.options });
    const edited = { ...compiled };
    const optionsOf = (attempt) => {
      if (redeploys) edited.code = `${compiled.code}\nvoid ${attempt};`;
      const settings = { ...rotation[attempt % rotation.length], threads: attempt === 2 ? Math.min(threads, 2) : 1 };
      return { ...given, ...crashedFeed.options, settings, redeploy: { onDiff: () => met.add("redeploy") } };
    };
    // Where a blow falls depends on timing too, so a job gets more of them until one leaves state in a snapshot.
    for (let tries = 0, isResumed = false; tries < (feed.events < 12 ? 1 : 8) && !isResumed; tries++) {
      const seed = (feed.seed + tries) % 100_000;
      const { result, seen } = await runWithCrashes(edited, optionsOf, { seed, crashes: 4 });
      deepStrictEqual(result, clean);
      deepStrictEqual(crashedFeed.byTable(), cleanFeed.byTable());
      if (seen.replays > 0) met.add("replay");
      isResumed = seen.resumedMidway > 0;
      if (isResumed) for (const feature of runModel(source, given.inputs).met) met.add(feature);
    }
  });
  await fc.assert(property, { seed: SEED, numRuns, unbiased: true, endOnFailure: true });
  return [...met];
}

test("random jobs end as a clean run does, through crashes and under changing settings", { timeout }, async () => {
  expect(await check(RUNS, { redeploys: false })).toEqual(
    expect.arrayContaining([
      ...["replay", "window of several versions", "expiry that commits", "expiry that aborts"],
      ...["duplicate of a commit", "duplicate of an abort", "flatMap", "union", "ticks"],
    ]),
  );
});

test("so they do if each start deploys code that means the same", { timeout }, async () => {
  expect(await check(Math.ceil(RUNS / 2), { redeploys: true })).toContain("redeploy");
});
