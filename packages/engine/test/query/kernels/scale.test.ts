import { expect, test } from "vitest";
import { changesBefore, countBefore, noChanges, sliceChanges } from "../../../src/query/changes.ts";
import { createKernel } from "../../../src/query/create-kernel.ts";
import { at, columnsOf, nodeOf, scan, windowOf } from "./plans.ts";

// An operator that scanned its state for each change, or walked through empty instants, would take hours on these.

const YEAR = 365 * 86_400_000;
const PAIR = ["int", "int"];
const context = { startTime: () => 0, onFailure: ({ message }) => expect.fail(message) };
const count = { function: "count", argument: null, distinct: false, filter: null, at };
const keys = [{ left: 0, right: 0, nullsMatch: false }];

/** Row i comes at instant i, and goes `rows` instants later. */
function comeAndGo(rows, ...columns) {
  const fill = (valueAt) => new Float64Array(2 * rows).map((_, index) => valueAt(index));
  return {
    length: 2 * rows,
    columns: columns.map((valueOf) => fill((index) => valueOf(index % rows))),
    time: fill((index) => index),
    diff: fill((index) => (index < rows ? 1 : -1)),
  };
}

/** Gives the number of output rows, and the most of one call. */
function drive(kernel, inputs, from, until, maxRows = 4096) {
  let [rows, most] = [0, 0];
  for (let reached = from; reached < until;) {
    const rest = inputs.map((input) => sliceChanges(input, countBefore(input, reached), countBefore(input, until)));
    const advance = kernel.advance(rest, until, maxRows);
    [rows, most, reached] = [rows + advance.output.length, Math.max(most, advance.output.length), advance.reached];
  }
  return { rows, most };
}

const each = (row) => row;
const same = () => 7;
const sides = { left: scan(PAIR), right: scan(PAIR) };
const aggregate = (groupBy, aggregation) =>
  nodeOf("aggregate", [...groupBy.map(() => "int"), "int?"], {
    input: scan(PAIR),
    groupBy,
    aggregations: [aggregation],
  });
const top = (ranking, limit) =>
  nodeOf("top", PAIR, {
    input: scan(PAIR),
    partitionBy: [],
    orderBy: [{ column: 1, descending: false, nullsFirst: false }],
    ranking,
    offset: 0,
    limit,
    emitsRank: false,
  });

test.each([
  ["a million groups", 1_000_000, aggregate([1], count), 2],
  ["the Min of rising values", 100_000, aggregate([], { ...count, function: "min", argument: 1 }), 2],
  ["Count Distinct", 100_000, aggregate([0], { ...count, argument: 1, distinct: true }), 4],
  [
    "a left join's rows of one key",
    100_000,
    nodeOf("join", [...PAIR, "int?", "int?"], { ...sides, type: "left", keys, condition: null }),
    2,
  ],
  [
    "In",
    100_000,
    nodeOf("mark", [...PAIR, "bool"], { ...sides, keys, condition: null, test: { left: 1, right: 1 } }),
    2,
  ],
  ["Except", 100_000, nodeOf("set", PAIR, { ...sides, operator: "except", all: false }), 2],
  ["a long top", 50_000, top("row_number", 20_000), 2],
  ["a top with ties", 50_000, top("rank", 3), 2],
  ["a relation's contents", 100_000, nodeOf("report", PAIR, { input: scan(PAIR), mode: "changes", trigger: null }), 2],
])("the synopsis of %s shrinks as its rows leave", (_, rows, node, changesPerRow) => {
  const kernel = createKernel(node, context);
  const inputs = [comeAndGo(rows, same, each), ...(node.right ? [noChanges(node.right.columns)] : [])];
  const growing = drive(kernel, inputs, 0, rows);
  expect(kernel.synopsis.rows).toBeGreaterThanOrEqual(rows);
  expect(kernel.synopsis.sizeBytes).toBeGreaterThan(16 * rows);
  const shrinking = drive(kernel, inputs, rows, 2 * rows - 5);
  expect(kernel.synopsis.sizeBytes).toBeLessThan(20_000);
  const last = drive(kernel, inputs, 2 * rows - 5, 2 * rows);
  expect(kernel.synopsis.rows).toBe(node.groupBy?.length === 0 ? 1 : 0);
  expect(Math.round((growing.rows + shrinking.rows + last.rows) / rows)).toBe(changesPerRow);
});

test.each([
  { kind: "range", rangeMs: 100_000 },
  { kind: "slide", rangeMs: 100_000, slide: { lengthMs: 1, timeZone: null } },
  { kind: "rows", partitionBy: [1], rows: 2, slide: 1, rangeMs: 100_000 },
  { kind: "session", partitionBy: [1], gapMs: 100_000 },
])("a $kind window empties in bounded steps, and then skips a year", (window) => {
  const kernel = createKernel(windowOf(PAIR, window), context);
  const inputs = [{ ...changesBefore(comeAndGo(50_000, same, each), 50_000), diff: undefined }];
  drive(kernel, inputs, 0, 50_001);
  expect(kernel.synopsis.rows).toBe(50_000);
  expect(kernel.synopsis.sizeBytes).toBeGreaterThan(16 * 50_000);
  const { rows, most } = drive(kernel, inputs, 50_001, YEAR, 100);
  expect(rows).toBe(50_000);
  expect(most).toBeLessThanOrEqual(200);
  expect(kernel.synopsis.rows).toBe(0);
  expect(kernel.synopsis.sizeBytes).toBeLessThan(5000);
});

test("Rstream Every 1 comes in bounded steps, and skips the time when it has no rows", () => {
  const trigger = { kind: "periods", periods: [{ lengthMs: 1, timeZone: null }] };
  const kernel = createKernel(
    { kind: "report", columns: columnsOf(PAIR), input: scan(PAIR), mode: "rstream", trigger },
    context,
  );
  const input = { ...comeAndGo(1, same, each), time: Float64Array.of(YEAR, YEAR + 10_000) };
  expect(drive(kernel, [input], 0, 2 * YEAR, 100)).toEqual({ rows: 10_000, most: 100 });
});

test("the Max over a sliding window holds only the values that may yet be the greatest", () => {
  const input = windowOf(PAIR, { kind: "range", rangeMs: 9999 });
  const kernel = createKernel({ ...aggregate([], { ...count, function: "max", argument: 1 }), input }, context);
  drive(kernel, [comeAndGo(10_000, same, (row) => (row * 7919) % 10_007)], 0, 10_000);
  expect(kernel.synopsis.rows).toBeLessThan(100);
  expect(kernel.synopsis.sizeBytes).toBeLessThan(10_000);
});

test("a join with many matches stops near maxRows", () => {
  const kernel = createKernel(
    nodeOf("join", [...PAIR, ...PAIR], { ...sides, type: "inner", keys, condition: null }),
    context,
  );
  const input = comeAndGo(300, same, each);
  const { rows, most } = drive(kernel, [input, input], 0, 600, 1000);
  expect(rows).toBe(2 * 300 * 300);
  expect(most).toBeLessThan(3000);
});
