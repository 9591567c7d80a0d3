// Where nothing consumes a group's changes, commits take a shorter way, and threads store the versions.
import fc from "fast-check";
import { expect, test } from "vitest";
import { runModel } from "../model/run-model.ts";
import { compile, eventsInput, observe } from "../support/run-job.ts";
import { inputsOf, largeCases } from "./arbitraries.ts";
import { expectSameAsModel, expectSameAsRun, runEngine } from "./compare.ts";
import { sourceOf } from "./job-source.ts";

const RUNS = Math.ceil(Number(process.env.MILLRACE_PROPERTY_RUNS ?? 100) / 8);
const SEED = Number(process.env.MILLRACE_SEED ?? 1);

/** Text, windows, expiry and deletes each need the commits in order. */
function withoutConsumers(job) {
  const operation = (step) =>
    step.kind === "each"
      ? { ...step, body: step.body.map(operation) }
      : { ...step, kind: ["window", "delete"].includes(step.kind) ? "modify" : step.kind };
  const table = (declared) => ({
    ...declared,
    expires: false,
    columns: declared.columns.filter(({ kind }) => !["text", "json"].includes(kind)),
  });
  const operators = job.operators.map((operator) => ({ ...operator, operations: operator.operations.map(operation) }));
  return { ...job, streams: 1, downstream: null, tables: job.tables.map(table), operators };
}

test("random jobs whose changes nobody reads give the serial model's results", { timeout: 600_000 }, async () => {
  let graphBatches = 0;
  const property = fc.asyncProperty(largeCases, async ([drawn, feed, { rotation, threads, shakeSeed }]) => {
    const job = withoutConsumers(drawn);
    const inputs = inputsOf(job, feed);
    const compiled = await compile(sourceOf(job));
    const reference = await runEngine(compiled, inputs, feed.chunk, { rotation: [{ strategy: "serial" }], threads: 1 });
    expectSameAsModel(reference, runModel(sourceOf(job), inputs));

    const unobserved = await observe(compiled, {
      inputs: Object.fromEntries(
        Object.entries(inputs).map(([name, events]) => [name, eventsInput(events, feed.chunk)]),
      ),
      settings: { ...rotation[0], threads },
      shakeSeed,
      onBatch: ({ id }, run) => run.reconfigure(rotation[id % rotation.length]),
    }).result;
    expectSameAsRun(unobserved, reference);
    expect(unobserved.state).toEqual(reference.state);
    graphBatches += unobserved.batches.filter(({ graph }) => graph !== null).length;
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS, unbiased: true, endOnFailure: true });
  expect(graphBatches).toBeGreaterThan(RUNS);
});
