import fc from "fast-check";
import { expect, test } from "vitest";
import { appendToHistory, MAX_HISTORY, sampleById } from "../src/api/batch-history.ts";

const range = (from: number, count: number) => Array.from({ length: count }, (_, index) => ({ id: from + index }));

test("a sample keeps to its limit, its order and both ends", () => {
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.integer({ min: 1, max: 5000 }), { minLength: 1, maxLength: 400, size: "max" }),
      fc.integer({ min: 3, max: 150 }),
      (ids, limit) => {
        const records = ids.sort((a, b) => a - b).map((id) => ({ id }));
        const sample = sampleById(records, limit);
        expect(sample.length).toBeLessThanOrEqual(limit);
        expect([sample[0], sample.at(-1)]).toEqual([records[0], records.at(-1)]);
        expect(records.filter((record) => sample.includes(record))).toEqual(sample);
      },
    ),
    { seed: 1 },
  );
});

test("a long run's history stays bounded, covers the whole run and repeats nothing", () => {
  let history: { id: number }[] = [];
  for (let from = 1; from <= 100_000; from += 100) {
    history = appendToHistory(history, range(from, 150));
    expect(history.length).toBeLessThanOrEqual(MAX_HISTORY);
  }
  const gaps = history.slice(1).map(({ id }, index) => id - history[index].id);
  expect(history[0].id).toBe(1);
  expect(Math.min(...gaps)).toBe(1);
  expect(Math.max(...gaps)).toBeLessThan(500);
  expect(history.slice(-100)).toEqual(range(99_951, 100));
});
