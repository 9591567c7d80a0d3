import type { BatchPoint } from "@millrace/shared";
import fc from "fast-check";
import { expect, test } from "vitest";
import { overtakers } from "../src/features/compare/charts/overtakers.ts";
import { rateBetween } from "../src/features/compare/charts/phase-rates.ts";
import { sweepAxis } from "../src/features/compare/charts/sweep-axis.ts";
import { fittingAxis, tickFormat } from "../src/features/compare/drawing/axis.ts";
import { spreadLabels } from "../src/features/compare/drawing/spread-labels.ts";
import { differingParts } from "../src/common/differing-parts.ts";

const seeded = { seed: 9, numRuns: 300 };

test("an axis holds all its values, and its labels say exactly where its ticks are", () => {
  const value = fc.oneof(
    fc.constant(0),
    fc.integer({ min: -400, max: 900 }).map((power) => 10 ** (power / 100)),
  );
  const kinds = new Set<boolean>();
  fc.assert(
    fc.property(fc.array(value, { minLength: 1, maxLength: 4 }), (values) => {
      const { domain, ticks, isLog } = fittingAxis("ms", values);
      kinds.add(isLog);
      expect(values.filter((each) => each < domain[0] || each > domain[1] * (1 + 1e-12))).toEqual([]);
      expect(ticks.length).toBeGreaterThan(1);
      for (const tick of ticks) {
        const written = tickFormat({ ticks })(tick).replace(
          /[,KMB]/g,
          (sign) => ({ K: "e3", M: "e6", B: "e9" })[sign] ?? "",
        );
        expect(Number(written)).toBe(tick);
      }
    }),
    seeded,
  );
  expect(kinds.size).toBe(2);
});

test.each([
  [["0", "0.5", "1"], "skew", [0, 0.5, 1]],
  [["1000", "10", "100000"], "skew, log scale", [1000, 10, 100_000]],
  [["0", "10", "10000"], "skew, not to scale", [0, 1, 2]],
  [["lookup", "join"], "skew", [0, 1]],
  [["7"], "skew", [0]],
])("a sweep over %j gets the axis “%s”", (values, title, places) => {
  const { axis, placeOf, valueAt } = sweepAxis({ kind: "param", name: "skew", values });
  expect([axis.title, values.map(placeOf), places.map(valueAt)]).toEqual([title, places, values]);
});

test("labels keep their order, their distance and their bounds, and stay put if they have room", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.integer({ min: 0, max: 300 }), { maxLength: 20 }), (wanted) => {
      const places = spreadLabels(wanted, 14, [0, 300]);
      expect(places.filter((place) => place < 0 || place > 300)).toEqual([]);
      const pairs = wanted.flatMap((a, i) => wanted.flatMap((b, j) => (a < b ? [[b - a, places[j] - places[i]]] : [])));
      expect(pairs.filter(([, gap]) => gap < 14 - 1e-9)).toEqual([]);
      if (pairs.every(([gap]) => gap >= 14)) expect(places).toEqual(wanted);
    }),
    seeded,
  );
});

test("a stretch's rate is what its transactions give one by one", () => {
  const batch = fc.record({ size: fc.integer({ min: 1, max: 20 }), throughput: fc.integer({ min: 1, max: 1000 }) });
  fc.assert(
    fc.property(fc.array(batch), fc.nat(60), fc.nat(60), (batches, from, length) => {
      let transactions = 0;
      const points = batches.map(({ size, throughput }) => ({ transactions: (transactions += size), throughput }));
      const each = batches.flatMap(({ size, throughput }) => Array(size).fill(1 / throughput));
      const seconds = each.slice(from, from + length);
      const rate = rateBetween(points as BatchPoint[], from, from + length);
      if (seconds.length === 0) expect(rate).toBeNull();
      else expect(rate).toBeCloseTo(seconds.length / seconds.reduce((a, b) => a + b), 6);
    }),
    seeded,
  );
});

test("a call is out of order only if an earlier one was passed on later", () => {
  const calls = [5, 5, 9, 6, 7, 9, 10].map((releasedMs, call) => ({ call, releasedMs }));
  expect([...overtakers(calls)]).toEqual([3, 4]);
});

test.each([
  ['{"n":9007199254740993,"a":1,"b":2}', '{"n":9007199254740992,"a":1,"b":3}', "9007199254740993|2"],
  ['{"text":"a, \\"b\\": c"}', '{"text":"a"}', '"a, \\"b\\": c"'],
  ['{"list":[1,7,8,2]}', '{"list":[1,2]}', "7|, |8"],
  ['{"a":1}', null, ""],
])("%s against %s marks %s", (line, other, marked) => {
  const parts = differingParts(line, other);
  expect(parts.flatMap(({ text, differs }) => (differs ? text : [])).join("|")).toBe(marked);
  expect(parts.map(({ text }) => text.trim()).join("")).toBe(line);
});
