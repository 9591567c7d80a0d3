import { expect, onTestFinished, test, vi } from "vitest";
import { Deadlines } from "../../../src/query/patterns/deadlines.ts";
import { planOf } from "../expressions/select.ts";
import { runPattern } from "./run-pattern.ts";

function patternOf(clauses, columns = "k INT, x INT") {
  let node = planOf(columns, `Select * From S Match_Recognize (${clauses})`);
  while (node.kind !== "pattern") node = node.input;
  return node;
}

/** One partition, a row a tick. */
const ticks = (xs) => xs.map((x, time) => [time, 1, x]);
const run = (clauses, xs, options) => runPattern(patternOf(clauses), ticks(xs), options);

test("a greedy match is certain at the row that ends it, at its deadline, or when the input ends", () => {
  const clauses = (within) => `Measures Count(*) As n Pattern (A+) ${within} Define A As x > 0`;
  expect(run(clauses(""), [1, 1, 0, 1], { lastInstant: 9 }).rows).toEqual([
    [2, 2],
    [9, 1],
  ]);
  expect(run(clauses(""), [1, 1], { lastInstant: 9, ends: false }).rows).toEqual([]);
  expect(run(clauses("Within 5"), [1, 1], { lastInstant: 9, ends: false }).rows).toEqual([[5, 2]]);
});

test("an absence is certain at its deadline, and not before", () => {
  const node = patternOf(
    "Partition By k Measures Count(*) As n Pattern (A Not B) Within 10 Define A As x = 1, B As x = 2",
  );
  const rows = [
    [0, 1, 1],
    [0, 2, 1],
    [1, 3, 1],
    [5, 3, 7],
    [10, 1, 2],
    [11, 2, 2],
    [12, 4, 1],
  ];
  expect(runPattern(node, rows, { lastInstant: 21 }).rows).toEqual([
    [10, 2, 1],
    [11, 3, 1],
  ]);
});

test("All Rows Per Match has running and final values", () => {
  const measures = "Classifier() As c, Match_Number() As m, Sum(x) As so_far, Final Sum(x) As total";
  const { rows } = run(
    `Partition By k Measures ${measures} All Rows Per Match Pattern (A B+?) Define B As x > A.x`,
    [1, 2, 3, 4],
  );
  expect(rows).toEqual([
    [1, 1, "A", 1, 1, 3, 1],
    [1, 1, "B", 1, 3, 3, 2],
    [3, 1, "A", 2, 3, 7, 3],
    [3, 1, "B", 2, 7, 7, 4],
  ]);
});

test("aggregates are exact", () => {
  const measure = (text, type, xs) =>
    runPattern(patternOf(`Measures ${text} As r Pattern (A+)`, `k INT, x ${type}`), ticks(xs));
  expect(measure("Sum(x)", "DOUBLE", [1e16, 1, null, -1e16]).rows).toEqual([[3, 1]]);
  expect(measure("Avg(x)", "DOUBLE", [1, NaN, 0.1]).rows).toEqual([[2, NaN]]);
  expect(measure("Stddev(x)", "DOUBLE", [0.1, 0.1, 0.1]).rows).toEqual([[2, 0]]);
  expect(measure("Var_Pop(x)", "INT", [1, 2, 3, 6]).rows).toEqual([[3, 3.5]]);
  expect(measure("Sum(x)", "BIGINT", [21400000008726127n, 2n]).rows).toEqual([[1, 21400000008726129n]]);
  expect(measure("Cast(Sum(Cast(x As DECIMAL(4,2))) As TEXT)", "DOUBLE", [0.1, 0.2]).rows).toEqual([[1, "0.30"]]);
  expect(measure("Count(*) Filter (Where x > 1)", "INT", [1, 2, null, 3]).rows).toEqual([[3, 2]]);
  expect(measure("Sum(x)", "INT", [2 ** 52, 2 ** 52]).failures).toMatchObject([
    { message: "The sum 9007199254740992 overflows INT" },
  ]);
});

test("a failing definition costs its row, and a failing measure its match", () => {
  const defined = run("Measures A.x As x Pattern (A) Define A As 10 / x > 0", [1, 0, 2]);
  expect(defined).toMatchObject({
    rows: [
      [0, 1],
      [2, 2],
    ],
    failures: [{ message: "Division by zero", values: [1, 0] }],
  });
  const measured = run("Measures Sum(10 / B.x) As r Pattern (A B)", [0, 5, 5, 0]);
  expect(measured).toMatchObject({ rows: [[1, 2]], failures: [{ message: "Division by zero", time: 3 }] });
});

const RUN = 30_000;
const longRun = [...Array(RUN).fill(1), 2];
const A_THEN_B = "Define A As x = 1, B As x = 2";

test.each(["(A+)+ B", "(A*)* (A | A A)+? B", "A+ B"])(
  "%s holds as little after a long run as after a short one",
  (pattern) => {
    const clauses = `Measures Sum(A.x) As n Pattern (${pattern}) ${A_THEN_B}`;
    const long = run(clauses, longRun, { cuts: [1000] });
    expect(long.rows).toEqual([[RUN, RUN]]);
    expect(long.peakBytes).toBe(run(clauses, longRun.slice(-20), { cuts: [1] }).peakBytes);
  },
);

test("overlapping attempts over a long run move as one, far below the limit on partial matches", () => {
  const overlapping = run(`Measures Sum(A.x) As n After Match Skip To Next Row Pattern ((A+)+ B) ${A_THEN_B}`, longRun);
  expect(overlapping.rows.map(([, n]) => n).join()).toBe(Array.from({ length: RUN }, (_, start) => RUN - start).join());
  const timed = run(`Measures Sum(A.x) As n Pattern (A+ B) Within 20000 ${A_THEN_B}`, longRun);
  expect(timed).toMatchObject({ rows: [[RUN, 20_000]], failures: [] });
});

test("partial matches that all differ reach a limit, which is named, and the search goes on", () => {
  const powers = Array.from({ length: 13 }, (_, exponent) => 2 ** exponent);
  const { rows, failures } = run("Measures Count(*) As n Pattern ((A | B)+? C) Define C As x < 0 And Sum(A.x) > 0", [
    ...powers,
    1,
    -1,
  ]);
  expect(failures).toMatchObject([{ message: expect.stringContaining("limit of 10000 different partial matches") }]);
  expect(rows).toHaveLength(1);
});

test("a partition is freed unless Prev can reach before a match", () => {
  const rows = Array.from({ length: 500 }, (_, k) => [k, k, 1]);
  const held = (definitions) => {
    const node = patternOf(`Partition By k Measures B.x As x Pattern (A B) Within 5 Define ${definitions}`);
    return runPattern(node, rows, { lastInstant: 600, ends: false }).synopsis;
  };
  expect(held("B As x > Prev(x)")).toEqual({ rows: 0, sizeBytes: 0 });
  expect(held("A As x > Prev(x)").rows).toBe(500);
});

test("searches that have ended don't wait for their deadlines, and the others still meet theirs", () => {
  const node = patternOf(
    "Partition By k Measures Count(*) As n Pattern (A Not B) Within 100000 Define A As x = 1, B As x = 2",
  );
  const keys = Array.from({ length: 20_000 }, (_, k) => k);
  const isAnswered = (k) => k % 100 !== 0;
  const rows = keys.flatMap((k) => [[k, k, 1], ...(isAnswered(k) ? [[k, k, 2]] : [])]);
  const add = vi.spyOn(Deadlines.prototype, "add");
  onTestFinished(() => add.mockRestore());

  runPattern(node, rows, { ends: false });
  expect(add).toHaveBeenCalledTimes(keys.length);
  expect(add.mock.contexts[0].size).toBeLessThan(1024);
  for (const reloadEvery of [Infinity, 3]) {
    expect(runPattern(node, rows, { lastInstant: 200_000, cuts: [3000], reloadEvery }).rows).toEqual(
      keys.filter((k) => !isAnswered(k)).map((k) => [k + 100_000, k, 1]),
    );
  }
});
