import { deepStrictEqual } from "node:assert";
import { inspectBatch } from "@millrace/engine";
import { ENGINE_WORDING } from "../model/types.ts";
import { eventsInput, observe } from "../support/run-job.ts";

/** Runs the engine, moving to the rotation's next settings after each batch. */
export async function runEngine(compiled, inputs, chunk, { rotation, threads, laterThreads, shakeSeed, retainBytes }) {
  const changes = [];
  const { result } = observe(compiled, {
    inputs: Object.fromEntries(Object.entries(inputs).map(([name, events]) => [name, eventsInput(events, chunk)])),
    settings: { ...rotation[0], threads },
    shakeSeed,
    retainBytes,
    onChange: (change) => changes.push(change),
    onBatch: ({ id }, run) =>
      run.reconfigure({ ...rotation[id % rotation.length], threads: id < 3 ? threads : (laterThreads ?? threads) }),
  });
  return { ...(await result), changes };
}

/** Stops at the first difference: all that follows from it is noise. */
function expectSameList(what, actual, expected, adjust = (item) => item) {
  for (let at = 0; at < Math.max(actual.length, expected.length); at++) {
    const place = `${what}[${at}]`;
    deepStrictEqual(
      { [place]: actual[at] },
      { [place]: actual[at] && expected[at] ? adjust(expected[at], actual[at]) : expected[at] },
    );
  }
}

/** Takes over the texts that are the engine's to choose, if they mention what they must. */
function withEngineWording(expected, actual) {
  const row = { ...expected.row };
  for (const column of ["id", "reason"]) {
    if (typeof row[column] !== "string" || !row[column].startsWith(ENGINE_WORDING)) continue;
    const names = row[column].slice(1).split(" ");
    if (names.some((name) => actual.row[column]?.includes(name))) row[column] = actual.row[column];
  }
  return { ...expected, row };
}

const namesIn = (...records) => new Set(records.flatMap((record) => Object.keys(record)));

export function expectSameAsModel(engine, model) {
  for (const group of new Set(Object.values(model.groupOf))) {
    const within = ({ changes }) => changes.filter(({ table }) => model.groupOf[table] === group);
    expectSameList(`changes around ${group}`, within(engine), within(model));
  }
  for (const name of namesIn(engine.outputs, model.outputs)) {
    expectSameList(`output ${name}`, engine.outputs[name] ?? [], model.outputs[name] ?? [], withEngineWording);
  }
  for (const name of namesIn(engine.state, model.state))
    expectSameList(`table ${name}`, engine.state[name], model.state[name]);
  const { committed, aborted, duplicates, late, rejected, errors } = engine.totals;
  deepStrictEqual(
    { committed, aborted, duplicates, late, rejected, errors },
    { ...model.totals, rejected: 0, errors: model.errors.length },
  );
  const reported = engine.problems.filter(({ kind }) => kind === "error").map(({ ts, message }) => `${ts} ${message}`);
  expectSameList("errors", reported.sort(), model.errors.toSorted());
}

/** What the model leaves open must still not depend on the settings. */
export function expectSameAsRun(engine, reference) {
  for (const name of namesIn(reference.outputs))
    expectSameList(`output ${name}`, engine.outputs[name], reference.outputs[name]);
  expectSameList("order among outputs", engine.interleaving, reference.interleaving);
}

/** A retained batch is run again to be shown, and must end as it did the first time. */
export function expectFaithfulInspection(compiled, { run, batches }) {
  for (const id of run.retained.ids().slice(-4)) {
    // The graph also lists what a batch doesn't count: duplicates, and expiries that were called off or have no operator.
    const transactions = inspectBatch(compiled, {}, run.retained.serialize(id)).transactions.filter(
      ({ operator, skipped }) => /^(x\d|gone\d|next)$/.test(operator) && skipped === null,
    );
    const { committed, aborted } = batches[id - 1];
    const count = (outcome) => transactions.filter((transaction) => transaction.committed === outcome).length;
    deepStrictEqual({ id, committed: count(true), aborted: count(false) }, { id, committed, aborted });
  }
}
