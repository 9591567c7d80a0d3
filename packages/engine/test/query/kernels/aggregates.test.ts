import { expect, test } from "vitest";
import { Decimal } from "../../../src/columns/decimal.ts";
import { checkRelation, compareValues, groupBy, keyOf, rowsAt, run } from "./harness.ts";
import { at, nodeOf, range, scan } from "./plans.ts";
import { forSeeds, KINDS, randomInput, randomType } from "./random-inputs.ts";
import { expectRestored } from "./reloading.ts";

const aggregation = (name, rest) => ({ function: name, argument: 0, distinct: false, filter: null, at, ...rest });
const total = (values) => values.reduce((sum, value) => sum + value, 0n);

/** A number as a multiple of 2^−1074 / 100, which every double and every decimal of these tests is. */
const UNIT = 100n << 1074n;
function unitsOf(value) {
  if (value instanceof Decimal) return value.units << 1074n;
  let doublings = 0n;
  for (; typeof value === "number" && !Number.isInteger(value); value *= 2) doublings++;
  return (BigInt(value) * UNIT) >> doublings;
}

/** Parsing rounds correctly, and a double's midpoints have at most 1075 digits after the point. */
const DIGITS = 10n ** 1080n;
function quotient(numerator, denominator) {
  const sticky = (numerator * DIGITS) % denominator === 0n ? 0 : 1;
  return Number(`${(numerator * DIGITS) / denominator}${sticky}e-1081`) + 0;
}

function variance(values, freedom) {
  const units = values.map(unitsOf);
  const [count, sum] = [BigInt(values.length), total(units)];
  return quotient(
    total(units.map((value) => (count * value - sum) ** 2n)),
    count * count * BigInt(freedom) * UNIT * UNIT,
  );
}

function evaluate(name, values) {
  if (name === "count") return values.length;
  if (values.length < (name.endsWith("samp") ? 2 : 1)) return null;
  if (name === "min" || name === "max") return values.sort(compareValues).at(name === "min" ? 0 : -1);
  const odd = values.filter((value) => typeof value === "number" && !Number.isFinite(value));
  if (odd.length > 0) return name === "sum" || name === "avg" ? odd.reduce((a, b) => a + b) : NaN;
  if (name.startsWith("var")) return variance(values, values.length - (name === "var_samp"));
  if (name.startsWith("stddev")) return Math.sqrt(evaluate(name.replace("stddev", "var"), values));
  const sum = total(values.map(unitsOf));
  if (name === "avg") return quotient(sum, UNIT * BigInt(values.length));
  if (values[0] instanceof Decimal) return new Decimal(sum >> 1074n, 2);
  return typeof values[0] === "bigint" ? sum / UNIT : quotient(sum, UNIT);
}

function checkAggregate(random, types, aggregations, { groups = [], makeRow, count = 24 } = {}) {
  const { input, changes, insertOnly } = randomInput(random, types, { makeRow, count });
  const resultOf = ({ function: name, argument }) =>
    name === "count" ? "int" : ["sum", "min", "max"].includes(name) ? types[argument].replace(/\??$/, "?") : "float?";
  const columns = [...groups.map((column) => types[column]), ...aggregations.map(resultOf)];
  const node = nodeOf("aggregate", columns, { input, groupBy: groups, aggregations });
  const valueOf = (rows, { function: name, argument, distinct, filter }) => {
    const values = rows
      .filter((row) => filter === null || row[filter])
      .map((row) => (argument === null ? 1 : row[argument]))
      .filter((value) => value !== null);
    return evaluate(name, distinct ? [...new Map(values.map((value) => [keyOf([value]), value])).values()] : values);
  };
  let latest;
  const model = (now) => {
    if (latest && !changes.some(({ time }) => time === now)) return latest;
    const parts = groups.length > 0 ? groupBy(rowsAt(changes, now), groups) : [rowsAt(changes, now)];
    return (latest = parts.map((rows) => [
      ...groups.map((column) => rows[0][column]),
      ...aggregations.map((each) => valueOf(rows, each)),
    ]));
  };
  const { kernel, output } = checkRelation(random, node, [changes], model);
  expect(new Set(output.map(({ time, row }) => keyOf([time, ...row]))).size).toBe(output.length);
  if (!insertOnly) expect(kernel.synopsis.rows).toBe(groups.length > 0 ? 0 : 1);
}

test("groups, with Distinct and Filter", () => {
  forSeeds(150, (random) => {
    const types = [
      randomType(random, ["int", "float", "decimal", "bigint"]),
      randomType(random),
      "bool?",
      randomType(random, KINDS.slice(0, -1)),
    ];
    const aggregations = range(random.below(4), () => {
      const name = random.pick([
        "count",
        "sum",
        "avg",
        "min",
        "max",
        "min",
        "max",
        "var_pop",
        "var_samp",
        "stddev_pop",
        "stddev_samp",
      ]);
      const argument = name === "count" ? random.pick([null, 1]) : name === "min" || name === "max" ? 3 : 0;
      return aggregation(name, {
        argument,
        distinct: argument !== null && random.chance(0.3),
        filter: random.pick([null, null, 2]),
      });
    }).filter(({ function: name }) => name !== "sum" || !types[0].startsWith("bigint"));
    checkAggregate(random, types, aggregations, { groups: random.pick([[], [1], [1, 2]]) });
  });
});

test("Min and Max by themselves, under each kind of deletion", () => {
  forSeeds(80, (random) => {
    const aggregations = ["min", "max"].map((name) => aggregation(name));
    checkAggregate(random, [randomType(random, KINDS.slice(0, -1)), "int"], aggregations, {
      groups: random.pick([[], [1]]),
    });
  });
});

test.each([
  ["prices", (random) => random.below(100_000) / 100],
  ["nearly equal numbers", (random) => 1e9 + 0.1 + random.below(3) / 2 ** random.below(24)],
  ["large whole numbers", (random) => random.below(2 ** 53) - 2 ** 51],
  ["very different sizes", (random) => (random.fraction() - 0.5) * 10 ** (random.below(80) - 40)],
  [
    "the ends of the range",
    (random) => random.pick([Number.MAX_VALUE, -Number.MAX_VALUE, 5e-324, 1.5e-323, -3e-308, 1e-160, 1e154]),
  ],
])("sums, averages and variances are correctly rounded for %s", (_, draw) => {
  forSeeds(8, (random) => {
    const aggregations = ["sum", "avg", "var_samp"].map((name) => aggregation(name));
    checkAggregate(random, ["float"], aggregations, { makeRow: () => [draw(random)], count: 30 });
  });
});

/** The values that an aggregate without groups takes, when instant i brings the i-th list of [diff, value]. */
function valuesOver(name, argumentType, resultType, instants) {
  const node = nodeOf("aggregate", [resultType], {
    input: scan([argumentType]),
    groupBy: [],
    aggregations: [aggregation(name)],
  });
  const changes = instants.flatMap((pairs, time) => pairs.map(([diff, value]) => ({ time, diff, row: [value] })));
  const { output, failures } = run(node, [changes], { start: 0 });
  return { values: instants.map((_, now) => rowsAt(output, now)[0]?.[0]), failures };
}

const lastRows = (count, values) =>
  values.map((value, index) => [[1, value], ...(index >= count ? [[-1, values[index - count]]] : [])]);

test("what has left a window leaves no trace", () => {
  expect(
    valuesOver("sum", "float", "float?", [
      [[1, 1e16]],
      [[1, 1]],
      [
        [-1, 1e16],
        [1, 0],
      ],
    ]).values.at(-1),
  ).toBe(1);
  expect(valuesOver("stddev_samp", "float", "float?", lastRows(3, [1, 2, 3, 3, 3, 3])).values.at(-1)).toBe(0);
  expect(valuesOver("avg", "float", "float?", lastRows(2, [1, NaN, 2, 4])).values).toEqual([1, NaN, NaN, 3]);
  expect(valuesOver("sum", "int?", "int?", [[[1, 5]], [[1, null]], [[-1, 5]]]).values).toEqual([5, 5, null]);
});

test("a standard deviation survives a variance that no double holds", () => {
  expect(valuesOver("stddev_pop", "float", "float?", lastRows(2, [2 ** 900, -(2 ** 900)])).values).toEqual([
    0,
    2 ** 900,
  ]);
});

test.each([
  ["int", Number.MAX_SAFE_INTEGER, 2, "The sum 9007199254740993 overflows INT"],
  ["bigint", 2n ** 63n - 1n, 2n, "The sum 9223372036854775809 overflows BIGINT"],
])("a sum of %s that overflows is reported, and has no row until it fits again", (type, large, small, message) => {
  const instants = [
    [[1, large]],
    [
      [1, small],
      [-1, small],
    ],
    [[1, small]],
    [[-1, large]],
  ];
  const { values, failures } = valuesOver("sum", type, `${type}?`, instants);
  expect(values).toEqual([large, large, undefined, small]);
  expect(failures).toMatchObject([{ time: 2, message }]);
});

test("a scalar subquery may have two rows for a moment, but not for an instant", () => {
  const instants = [
    [],
    [[1, "a"]],
    [
      [1, "b"],
      [-1, "a"],
    ],
    [[1, null]],
    [[-1, "b"]],
  ];
  const { values, failures } = valuesOver("single", "text?", "text?", instants);
  expect(values).toEqual([null, "a", "b", undefined, null]);
  expect(failures).toMatchObject([{ time: 3, message: "A subquery that stands for one value has 2 rows" }]);
});

test("the tests above restored each kind of kernel with rows in it", () => {
  expectRestored("Aggregate", "Counter", "Moments", "HeapExtreme", "QueueExtreme", "RunningExtreme");
});
