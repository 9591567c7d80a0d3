import fc from "fast-check";
import { expect, test } from "vitest";
import { compileJoinCondition, compileRowFunction } from "../../../src/query/expressions/index.ts";
import { changesOf, evaluate, planOf, runPlan } from "./select.ts";

const pairs = (values) => values.flatMap((a) => values.map((b) => [a, b]));

test("And, Or and Not have three values", () => {
  const results = (expression) =>
    evaluate(expression, "a BOOLEAN, b BOOLEAN", pairs(["true", "false", null])).join(" ");
  expect(results("a And b")).toBe("true false NULL false false false NULL false NULL");
  expect(results("a Or Not b")).toBe("true true true false true NULL NULL true NULL");
});

test.each([
  ["INT", [-1, 0, 2]],
  ["DOUBLE", [-Infinity, 0.5, Infinity, NaN]],
  ["DOUBLE NOT NULL", [-1, Infinity, NaN]],
  ["BIGINT", ["-1", "21400000008726127", "21400000008726128"]],
  ["DECIMAL(4,2)", ["-0.01", "0.10", "9.00"]],
  ["TEXT", ["", "a", "ab", "\uffee", "😀", "😁"]],
])("%s values compare in ascending order", (type, ascending) => {
  const places = pairs([...ascending.keys(), ...(type.endsWith("NOT NULL") ? [] : [null])]);
  const rows = places.map((pair) => pair.map((place) => ascending[place] ?? null));
  const strict = (holds) => (a, b) => (a === null || b === null ? "NULL" : holds(a, b));
  const models = {
    "a = b": strict((a, b) => a === b),
    "a <> b": strict((a, b) => a !== b),
    "a < b": strict((a, b) => a < b),
    "a <= b": strict((a, b) => a <= b),
    "a > b": strict((a, b) => a > b),
    "a >= b": strict((a, b) => a >= b),
    "a In (b, b)": strict((a, b) => a === b),
    "a Is Distinct From b": (a, b) => a !== b,
    "Greatest(a, b) Is Not Distinct From a": (a, b) => (a ?? -1) >= (b ?? -1),
  };
  for (const [expression, model] of Object.entries(models)) {
    expect(evaluate(expression, `a ${type}, b ${type}`, rows), expression).toEqual(
      places.map(([a, b]) => String(model(a, b))),
    );
  }
});

test("whole division and remainder agree with big integers", () => {
  const whole = fc.oneof(fc.maxSafeInteger(), fc.integer({ min: -9, max: 9 }));
  const rows = fc.sample(fc.tuple(whole, whole), { seed: 1, numRuns: 2000 }).filter(([, b]) => b !== 0);
  const expected = rows.map(([a, b]) => `${BigInt(a) / BigInt(b)} ${BigInt(a) % BigInt(b)}`);
  expect(evaluate("a / b || ' ' || a % b", "a INT, b INT", rows)).toEqual(expected);
});

test("Like agrees with a regular expression, and doesn't explode", () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 5 });
  const rows = fc.sample(fc.tuple(text("a", "😀", "\n"), text("a", "😀", "%", "%", "_")), { seed: 1, numRuns: 3000 });
  const model = ([text, pattern]) =>
    new RegExp(`^${pattern.replaceAll("%", ".*").replaceAll("_", ".")}$`, "su").test(text);
  expect(evaluate("t Like p", "t TEXT, p TEXT", rows)).toEqual(rows.map(model).map(String));
  expect(evaluate("t Like p", "t TEXT, p TEXT", [["a".repeat(5000), `${"%a_".repeat(40)}%b`]])).toEqual(["false"]);
});

test("a failing row is left out, and reported when it is inserted but not when it is deleted", () => {
  const input = { ...changesOf("x INT", [[1], [0], [2], [0], [1]]), diff: Float64Array.of(1, 1, 1, -1, -1) };
  for (const query of ["Select 10 / x As y From S", "Select x From S Where 10 / x > 0"]) {
    const failures = [];
    const output = runPlan(planOf("x INT", query), input, failures);
    expect([[...output.time], [...output.diff]]).toEqual([
      [0, 2, 4],
      [1, 1, -1],
    ]);
    expect(failures).toMatchObject([{ message: "Division by zero", time: 1, values: [0] }]);
  }
});

test("an earlier operand guards a later one", () => {
  expect(evaluate("x <> 0 And 10 / x > 1", "x INT", [[0], [2], [null]])).toEqual(["false", "true", "NULL"]);
  expect(evaluate("10 / NullIf(x, 0)", "x INT", [[0], [2]])).toEqual(["NULL", "5"]);
});

test("a column that is only passed on isn't copied", () => {
  const input = changesOf("x INT, t TEXT", [[1, "a"]]);
  const output = runPlan(planOf("x INT, t TEXT", "Select t, x + 1 As y From S Where x > 0"), input);
  expect(output.columns[0]).toBe(input.columns[1]);
});

test("text in a query stays text in the generated code", () => {
  const text = '"`${process.exit(1)}*/\\\n; throw 1; //';
  expect(evaluate(`"a;b" || '${text}'`, '"a;b" TEXT', [["x"]])).toEqual([`x${text}`]);
});

test("a join's condition reads two rows, and a row function plain values", () => {
  const { expressions } = planOf("a INT, b INT", "Select 10 / a > b As r From S");
  const holds = compileJoinCondition(expressions[0], 1);
  const [left, right] = [[Float64Array.of(0, 2)], [Float64Array.of(4, 5, NaN)]];
  expect([0, 1, 2].map((row) => holds(left, 1, right, row))).toEqual([true, false, false]);
  expect(holds(left, 0, right, 0)).toMatchObject({ message: "Division by zero" });
  const compute = compileRowFunction(expressions);
  expect([compute([2, 4], 0), compute([2, null], 0)]).toEqual([[true], [null]]);
});
