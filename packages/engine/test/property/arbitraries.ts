import { decimal } from "@millrace/engine/api";
import { STRATEGIES } from "@millrace/shared";
import fc from "fast-check";
import { COLUMN_KINDS, KEY_KINDS } from "./job-prelude.ts";

// A reference to a table, stream or earlier operation is any number, taken modulo how many there are. So every
// shrunk job is still a valid one.
const reference = fc.nat(11);
const oneIn = (count) => fc.constantFrom(...Array(count - 1).fill(false), true);
const record = (fields) => fc.record(fields, { noNullPrototype: true });
const list = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: "max" });

const table = record({
  key: fc.constantFrom(...Object.keys(KEY_KINDS)),
  columns: list(
    record({
      kind: fc.constantFrom(...Object.keys(COLUMN_KINDS)),
      form: fc.constantFrom("default", "default", "default", "default", "nullable", "nullable", "both", "required"),
    }),
    0,
    3,
  ),
  expires: oneIn(3),
  loaded: oneIn(4),
});

const modifiers = { using: list(reference, 0, 2), whenEvent: oneIn(5), whenResults: oneIn(5), mayAbort: fc.boolean() };
const rowOperation = record({
  ...modifiers,
  kind: fc.constantFrom("modify", "modify", "modify", "modify", "read", "read", "write", "delete", "window"),
  table: reference,
  key: fc.constantFrom("a", "a", "a", "b", "b", "b", "hot", "computed"),
  bare: oneIn(4),
  windowMs: fc.constantFrom(0, 1, 5, 40, "1s"),
});
const each = record({ ...modifiers, kind: fc.constant("each"), body: list(rowOperation, 1, 3) });

const operator = record({
  from: reference,
  preprocess: oneIn(3),
  dedupeMs: fc.constantFrom(null, null, null, null, null, 0, 6, "1s"),
  defaultOutput: oneIn(8),
  operations: list(fc.oneof({ arbitrary: rowOperation, weight: 5 }, { arbitrary: each, weight: 1 }), 1, 5),
});

export const jobs = record({
  keys: fc.constantFrom(1, 2, 3, 8, 40),
  abortPercent: fc.constantFrom(0, 5, 20, 20, 40, 40, 90),
  mishapPercent: fc.constantFrom(0, 0, 3),
  slackMs: fc.constantFrom(0, 0, 4, 30),
  streams: fc.integer({ min: 1, max: 3 }),
  ticks: fc.option(record({ everyMs: fc.constantFrom(3, 10, 50), position: reference }), { freq: 2 }),
  derived: list(
    record({ kind: fc.constantFrom("map", "filter", "flatMap", "union"), from: reference, other: reference }),
    0,
    3,
  ),
  tables: list(table, 1, 3),
  operators: list(operator, 1, 3),
  /** For the first and second table that expires. */
  onExpiry: list(operator, 0, 2),
  /** Reads the first operator's output, and has a table to itself. */
  downstream: fc.option(record({ table, operator }), { freq: 2 }),
});

export const feeds = record({
  seed: fc.nat(),
  events: fc.oneof({ arbitrary: fc.nat(12), weight: 1 }, { arbitrary: fc.integer({ min: 40, max: 160 }), weight: 7 }),
  start: fc.constantFrom(0, -50, 1_700_000_000_000),
  longestStepMs: fc.constantFrom(0, 1, 3, 3, 8),
  chunk: fc.constantFrom(1000, 1000, 1000, 25, 1),
  someLate: oneIn(4),
});

const settings = record({
  strategy: fc.constantFrom(...STRATEGIES),
  batchSize: fc.constantFrom(1, 2, 3, 7, 16, 16, 40, 40, 100, 10_240),
});

const threads = fc.constantFrom(1, 2, 2, 3, 4);

/** The settings of a run's batches, in rotation. New threads are slow to start, so their number changes at most once. */
export const schedules = record({
  rotation: list(settings, 1, 6),
  threads,
  laterThreads: fc.oneof({ arbitrary: fc.constant(null), weight: 4 }, { arbitrary: threads, weight: 1 }),
  retainBytes: fc.constantFrom(0, 10_000_000),
  shakeSeed: fc.option(fc.nat(), { nil: undefined }),
});

/** Enough keys and events for tables to grow and shrink, and for every thread to get a share of each batch. */
export const largeCases = fc
  .tuple(jobs, feeds, schedules, fc.constantFrom(5, 300, 3000))
  .map(([job, feed, schedule, keys]) => [
    { ...job, keys, streams: Math.min(job.streams, 2) },
    { ...feed, events: 1500, chunk: 700, longestStepMs: Math.min(feed.longestStepMs, 1) },
    {
      ...schedule,
      threads: Math.max(schedule.threads, 2),
      rotation: schedule.rotation.map((settings) => ({ ...settings, batchSize: 100 + 20 * settings.batchSize })),
    },
  ]);

export function inputsOf(job, feed) {
  let state = (feed.seed % 2147483646) + 1;
  const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
  const key = () => (below(3) === 0 ? 0 : below(job.keys));
  const inputs = {};
  for (let stream = 0; stream < job.streams; stream++) {
    let clock = feed.start;
    inputs[`s${stream}`] = Array.from({ length: feed.events }, () => {
      clock += below(feed.longestStepMs + 1);
      const a = key();
      return {
        at: clock - below(job.slackMs + (feed.someLate ? 4 : 1)),
        a,
        b: below(5) === 0 ? a : key(),
        n: below(1_000_000),
        items: Array.from({ length: below(4) }, () => ({ k: key(), tag: below(2) ? "é" : null })),
        extra: below(2) ? { price: decimal(below(999)).times("0.1"), big: -BigInt(below(99)) } : null,
      };
    });
  }
  job.tables.forEach((table, index) => {
    if (!table.loaded || table.columns.some(({ form }) => form === "required")) return;
    inputs[`t${index}`] = Array.from({ length: job.keys }, (_, k) => {
      const id = KEY_KINDS[table.key].of(k);
      const row = { ...(table.key === "pair" ? id : { id }), sum: below(100) };
      return table.expires ? { ...row, until: feed.start + below(60) } : row;
    });
  });
  return inputs;
}
