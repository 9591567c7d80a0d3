// MILLRACE_PROPERTY_RUNS sets the number of jobs and MILLRACE_SEED the seed. MILLRACE_SHRINK=1 shrinks a failure,
// which takes minutes.
import { FIXED_STRATEGIES, GRAPH_STRATEGIES } from "@millrace/shared";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runModel } from "../model/run-model.ts";
import { compile } from "../support/run-job.ts";
import { feeds, inputsOf, jobs, largeCases, schedules } from "./arbitraries.ts";
import { expectFaithfulInspection, expectSameAsModel, expectSameAsRun, runEngine } from "./compare.ts";
import { sourceOf } from "./job-source.ts";

const RUNS = Number(process.env.MILLRACE_PROPERTY_RUNS ?? 100);
const SEED = Number(process.env.MILLRACE_SEED ?? 1);
const SERIAL = { rotation: [{ strategy: "serial", batchSize: 10_240 }], threads: 1 };

const MUST_MEET = [
  ...["read", "write", "modify", "delete", "window", "window of several versions", "each", "computed key"],
  ...["when on the event", "when on results", "map", "filter", "flatMap", "union", "ticks"],
  ...["expiry alone", "expiry that commits", "expiry that aborts", "duplicate of a commit", "duplicate of an abort"],
  ...["abort in preprocess", "abort in a list", "misfit", "throw in a transaction", "throw outside a transaction"],
  ...["disorder within the slack", "late event", "90% aborts", "batch of one", "revoked failure on several threads"],
  ...[1, 2, 3, 4].map((threads) => `${threads} threads`),
  ...FIXED_STRATEGIES,
  ...GRAPH_STRATEGIES.map((strategy) => `redo under ${strategy}`),
];

function* featuresOf({ batches, totals }) {
  if (totals.late > 0) yield "late event";
  if (totals.committed > 0 && totals.aborted >= 9 * totals.committed) yield "90% aborts";
  for (const { strategy, threads, transactions, revoked, redone } of batches) {
    yield* [strategy, `${threads} threads`];
    if (transactions === 1) yield "batch of one";
    if (redone > 0) yield `redo under ${strategy}`;
    if (revoked > 0 && threads > 1) yield "revoked failure on several threads";
  }
}

/** Returns the features that the cases met. */
async function check(cases, numRuns) {
  const met = new Set();
  const property = fc.asyncProperty(cases, async ([job, feed, schedule]) => {
    const source = sourceOf(job);
    const inputs = inputsOf(job, feed);
    const model = runModel(source, inputs);
    const compiled = await compile(source);
    const serial = await runEngine(compiled, inputs, 1000, SERIAL);
    expectSameAsModel(serial, model);
    const scheduled = await runEngine(compiled, inputs, feed.chunk, schedule);
    expectSameAsModel(scheduled, model);
    expectSameAsRun(scheduled, serial);
    expectFaithfulInspection(compiled, scheduled);
    for (const feature of [...model.met, ...featuresOf(scheduled)]) met.add(feature);
  });
  await fc.assert(property, { seed: SEED, numRuns, unbiased: true, endOnFailure: !process.env.MILLRACE_SHRINK });
  return met;
}

const timeout = 300_000 + RUNS * 3000;

test("random jobs give the serial model's results under any settings", { timeout }, async () => {
  const met = await check(fc.tuple(jobs, feeds, schedules), RUNS);
  expect(MUST_MEET.filter((feature) => !met.has(feature))).toEqual([]);
});

test("so do random jobs on thousands of events and keys", { timeout }, async () => {
  expect(await check(largeCases, Math.ceil(RUNS / 20))).toContain("revoked failure on several threads");
});
