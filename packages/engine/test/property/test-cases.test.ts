import { formatTestCase, makeTestCase, parseTestCase, runTestCase } from "@millrace/engine";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runModel } from "../model/run-model.ts";
import { compile } from "../support/run-job.ts";
import { feeds, inputsOf, jobs, schedules } from "./arbitraries.ts";
import { expectSameAsModel, runEngine } from "./compare.ts";
import { sourceOf } from "./job-source.ts";

const RUNS = Number(process.env.MILLRACE_PROPERTY_RUNS ?? 15);
const SEED = Number(process.env.MILLRACE_SEED ?? 1);
const MAX_BATCHES = 25;

/** An expiry's id counts from the start of the case. */
const comparable = (operator, { id, ...row }) => (operator.startsWith("gone") ? row : { id, ...row });

function* featuresOf({ state, expected }) {
  if (state.some(({ past }) => past)) yield "past versions";
  if (state.some(({ expiresAt }) => expiresAt === null)) yield "a row that stays";
  for (const { cause, outcome } of expected.transactions) yield typeof cause === "number" ? outcome : "expiry";
}

test("the cases made of a run's batches expect what the run did, and pass once read back", async () => {
  const met = new Set();
  const property = fc.asyncProperty(jobs, feeds, schedules, async (job, feed, schedule) => {
    const source = sourceOf(job);
    const [compiled, inputs] = [await compile(source), inputsOf(job, feed)];
    const settings = { ...schedule, threads: 1, laterThreads: 1, retainBytes: 2 ** 28 };
    const real = await runEngine(compiled, inputs, feed.chunk, settings);
    expectSameAsModel(real, runModel(source, inputs));

    const outputs = {};
    for (const { id, committed, aborted } of real.batches.slice(0, MAX_BATCHES)) {
      const testCase = makeTestCase(compiled, {}, real.run.retained.serialize(id), "case");
      const transactions = testCase.expected.transactions.filter(({ operator }) => /^(x|gone|next)/.test(operator));
      const count = (wanted) => transactions.filter(({ outcome }) => outcome === wanted).length;
      expect({ id, committed: count("committed"), aborted: count("aborted") }).toEqual({ id, committed, aborted });
      for (const { operator, output } of transactions)
        if (output && "n" in output && !output.duplicate) (outputs[operator] ??= []).push(comparable(operator, output));
      const verdict = runTestCase(compiled, parseTestCase(formatTestCase(testCase), "case"));
      expect(verdict).toMatchObject({ passed: true, unknownRows: [] });
      for (const feature of featuresOf(testCase)) met.add(feature);
    }
    for (const [operator, rows] of Object.entries(outputs)) {
      const realRows = real.rows(operator).filter(({ duplicate }) => !duplicate);
      expect(rows).toEqual(realRows.slice(0, rows.length).map((row) => comparable(operator, row)));
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS, unbiased: true, endOnFailure: true });
  expect([...met].sort()).toEqual(["a row that stays", "aborted", "committed", "duplicate", "expiry", "past versions"]);
}, 600_000);
