import { describe, expect, test } from "vitest";
import { SeededDraw } from "../../src/generators/seeded-draw.ts";

const DRAWS = 100_000;

/** Every outcome's count must lie within five standard deviations of what its weight predicts. */
function expectWeights(weights, drawOne) {
  const counts = weights.map(() => 0);
  for (let n = 0; n < DRAWS; n++) counts[drawOne()]++;
  expect(Object.keys(counts)).toHaveLength(weights.length);
  const total = weights.reduce((sum, weight) => sum + weight);
  weights.forEach((weight, outcome) => {
    const share = weight / total;
    const tolerance = 5 * Math.sqrt(DRAWS * share * (1 - share)) + 1;
    expect(Math.abs(counts[outcome] - DRAWS * share), `outcome ${outcome}`).toBeLessThan(tolerance);
  });
}

test("a seed fixes the sequence, and every seed has its own", () => {
  const sequence = (seed) => {
    const draw = new SeededDraw(seed, 5);
    return Array.from({ length: 5 }, () => draw.float()).join();
  };
  expect(sequence(7)).toBe(sequence(7));
  const seeds = [0, 1, 2, -1, 2 ** 32, 2 ** 32 + 1, 2 ** 32 - 1];
  expect(new Set(seeds.map(sequence)).size).toBe(seeds.length);
});

test("float, int, chance and pick are uniform over exactly their range", () => {
  const draw = new SeededDraw(1, 0);
  expectWeights(Array(100).fill(1), () => Math.floor(draw.float() * 10) * 10 + Math.floor(draw.float() * 10));
  expectWeights(Array(7).fill(1), () => draw.int(-3, 3) + 3);
  expectWeights([0.8, 0.2], () => Number(draw.chance(0.2)));
  expectWeights([1, 1, 1], () => draw.pick([0, 1, 2]));
});

describe("zipf", () => {
  test.each([0, 0.2, 0.6, 1 - 1e-12, 1, 1.5, 4, 60, 5000])("follows the weights at skew %d", (skew) => {
    const draw = new SeededDraw(2, 0);
    for (const count of [1, 2, 50]) {
      const weights = Array.from({ length: count }, (_, k) => (k + 1) ** -skew);
      expectWeights(weights, () => draw.zipf(count, skew));
    }
  });

  test("needs no table for a huge count", () => {
    const draw = new SeededDraw(3, 0);
    // At skew ½ the share of the ranks below x grows as √x, so these four ranges are equally likely.
    expectWeights([1, 1, 1, 1], () => Math.floor(4 * Math.sqrt(draw.zipf(1e15, 0.5) / 1e15)));
  });

  test("keeps distributions apart when they alternate", () => {
    const draw = new SeededDraw(4, 0);
    expectWeights([1, 1 / 2, 1 / 3], () => {
      draw.zipf(3, draw.int(1, 20));
      return draw.zipf(3, 1);
    });
  });
});

test("bad arguments are refused by name", () => {
  const draw = new SeededDraw(1, 0);
  expect(() => draw.int(5, 4)).toThrow("int(5, 4)");
  expect(() => draw.int(0, 1.5)).toThrow("whole numbers");
  expect(() => draw.pick([])).toThrow("at least one item");
  expect(() => draw.zipf(0, 1)).toThrow("zipf(0, 1)");
  expect(() => draw.zipf(10, -1)).toThrow("skew of at least 0");
  expect(() => draw.zipf(10, NaN)).toThrow("skew of at least 0");
});
