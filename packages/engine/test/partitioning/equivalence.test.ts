// MILLRACE_PROPERTY_RUNS sets the number of jobs and MILLRACE_SEED the seed.
import { STRATEGIES } from "@millrace/shared";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compile, observe, range } from "../support/run-job.ts";
import { kafkaPartition } from "./kafka-partition.ts";
import { keyAs, KINDS, model, sourceOf } from "./ledger.ts";

const RUNS = Number(process.env.MILLRACE_PROPERTY_RUNS ?? 2 * STRATEGIES.length);
const SEED = Number(process.env.MILLRACE_SEED ?? 1);
const KEYS = 12;

const keys = fc.nat(KEYS - 1);
const cases = fc.record({
  job: fc.record({
    count: fc.integer({ min: 1, max: 4 }),
    type: fc.constantFrom("int", "bigint", "text"),
    dedupes: fc.boolean(),
  }),
  steps: fc.array(fc.record({ gap: fc.nat(3), k: keys, other: keys, kind: fc.constantFrom(...KINDS), n: fc.nat(12) }), {
    minLength: 100,
    maxLength: 250,
  }),
  threads: fc.integer({ min: 1, max: 3 }),
  batchSize: fc.constantFrom(1, 7, 64, 1000),
});

/** Every key has an event at the last instant, so that all partitions' clocks end at the same time. */
function eventsOf(steps) {
  let at = 0;
  const events = steps.map(({ gap, ...step }) => ({ ...step, at: (at += gap) }));
  return [...events, ...range(KEYS, (k) => ({ at: at + 3, k, other: k, kind: "nothing", n: 0 }))];
}

async function run(compiled, { type }, events, options) {
  const inputs = {
    events: events.map((event) => ({ ...event, k: keyAs(type, event.k), other: keyAs(type, event.other) })),
    rates: range(KEYS, (k) => ({ k: keyAs(type, k), rate: k + 1 })),
  };
  const { state, outputs, problems } = await observe(compiled, { ...options, inputs }).result;
  const rowsOf = (table) => Object.fromEntries(state[table].map(({ key, row }) => [key.join(), row]));
  const linesOf = (output) => (outputs[output] ?? []).map(({ ts, row }) => `${ts} ${row.k} ${row.outcome}`);
  for (const { message } of problems) expect(message).toMatch(/a row can't move to another partition$/);
  return {
    tables: { cells: rowsOf("cells"), pairs: rowsOf("pairs"), holds: rowsOf("holds") },
    outputs: { out: linesOf("out"), released: linesOf("released") },
    moved: problems.length,
  };
}

test(
  "a whole run and a run for each partition give the model's results, under every strategy",
  { timeout: 300_000 + RUNS * 3000 },
  async () => {
    const met = new Set();
    let turn = 0;
    const property = fc.asyncProperty(cases, async ({ job, steps, threads, batchSize }) => {
      const strategy = STRATEGIES[turn++ % STRATEGIES.length];
      const events = eventsOf(steps);
      const expected = model(job, events);
      const compiled = await compile(sourceOf(job));
      expect(await run(compiled, job, events, { settings: { strategy, threads, batchSize } })).toEqual(expected);

      const tables = { cells: {}, pairs: {}, holds: {} };
      for (let partition = 0; partition < job.count; partition++) {
        const isOwn = (key) => kafkaPartition(key, job.count) === partition;
        const own = events.filter(({ k }) => isOwn(k));
        const part = await run(compiled, job, own, { partition, settings: { strategy, threads: 1 } });
        for (const name in tables) Object.assign(tables[name], part.tables[name]);
        for (const [name, lines] of Object.entries(expected.outputs))
          expect(part.outputs[name]).toEqual(lines.filter((line) => isOwn(line.split(" ")[1])));
      }
      expect(tables).toEqual(expected.tables);

      for (const [name, lines] of Object.entries(expected.outputs))
        for (const line of lines) met.add(`${name}: ${line.replace(/^\S+ \S+ | \S+,\S+$/g, "")}`);
      if (expected.moved > 0) met.add("moved");
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, unbiased: true, endOnFailure: true });
    expect([...met]).toEqual(
      expect.arrayContaining([
        ...["out: done", "out: empty", "out: crosses partitions: cells", "out: crosses partitions: pairs", "moved"],
        ...["out: again crosses partitions: cells", "released: done", "released: crosses partitions: cells"],
      ]),
    );
  },
);
