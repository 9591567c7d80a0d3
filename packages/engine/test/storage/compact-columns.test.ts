import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeSaved, encodeSaved, sizeOfParts } from "../../src/storage/index.ts";
import { range } from "../support/run-job.ts";

const roundTrip = (value) => decodeSaved(encodeSaved(value));

test("times, ids and repeated texts take a fraction of their size", () => {
  expect(sizeOfParts(encodeSaved(Float64Array.from(range(1000, (at) => 1.7e12 - at))))).toBeLessThan(4100);
  expect(sizeOfParts(encodeSaved(range(1000, (at) => ["deposit", "transfer"][at % 2])))).toBeLessThan(1100);
});

test("a column of numbers comes back exactly, whatever one of them is", () => {
  const number = fc.oneof(fc.double(), fc.integer(), fc.constantFrom(-0, NaN, 2 ** 31, -(2 ** 31), 2 ** 53, 0.5));
  fc.assert(
    fc.property(number, number, fc.constantFrom(0, 1, 99), (first, stray, place) => {
      const numbers = Float64Array.from(range(100, (at) => first + at)).with(place, stray);
      expect([...roundTrip(numbers)]).toEqual([...numbers]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([1, 255, 256, 257])("a column of %i different texts comes back exactly, with a null too", (count) => {
  const texts = range(2000, (at) => `é${at % count}`);
  expect([texts, texts.with(1999, null)].map(roundTrip)).toEqual([texts, texts.with(1999, null)]);
});
