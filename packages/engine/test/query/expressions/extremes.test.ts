import {
  castTo,
  CqlError,
  formatExpression,
  FUNCTIONS,
  nullLiteral,
  numberLiteral,
  resolveCall,
  textLiteral,
} from "@millrace/shared/cql";
import fc from "fast-check";
import { expect, test } from "vitest";
import { conform } from "../../../src/columns/conform.ts";
import { decimal } from "../../../src/columns/decimal.ts";
import { compileRowFunction, ExpressionFailure } from "../../../src/query/expressions/index.ts";
import { typeSpecOf } from "../../../src/query/fields.ts";

const at = { from: 0, to: 0 };
const EXTREMES = [
  [{ kind: "int" }, [0, 1, -1, 3, 2 ** 53 - 1, 1 - 2 ** 53]],
  [{ kind: "bigint" }, [0n, -1n, 2n, 2n ** 63n - 1n, -(2n ** 63n)]],
  [{ kind: "float" }, [0, -0.5, 5e-324, 1.7e308, -Infinity, NaN]],
  [{ kind: "decimal", precision: 18, scale: 4 }, ["0.0000", "-0.0001", "99999999999999.9999"].map(decimal)],
  [{ kind: "text" }, ["", "(", "😀%", "1e999", "-7", "null", '{"a":1}', "9999-99-99"]],
  [{ kind: "timestamp" }, [0, -1, 8.64e15, -8.64e15]],
  [{ kind: "bool" }, [true, false]],
  [{ kind: "json" }, [{ a: [] }, "a"]],
];
const columns = EXTREMES.map(([shape], index) => ({ kind: "column", index, type: { ...shape, nullable: true }, at }));
const operands = [...columns, nullLiteral(at), numberLiteral("0.5", at)];
const words = ["week", "$.a", "yy XXX", "Asia/Tehran"].map((word) => textLiteral(word, at));
const rows = fc.sample(fc.tuple(...EXTREMES.map(([, values]) => fc.constantFrom(null, ...values))), {
  seed: 1,
  numRuns: 60,
});

function callsOf(name, counts) {
  const pool = /time|path/.test(FUNCTIONS.find((entry) => entry.name === name)?.signature)
    ? [...operands, ...words]
    : operands;
  const lists = (count) => (count === 0 ? [[]] : lists(count - 1).flatMap((list) => pool.map((arg) => [...list, arg])));
  return counts.flatMap(lists).map((args) => () => resolveCall(name, args, at));
}

test("whatever is accepted gives a value of its type or a failure, and never throws, for extreme values too", () => {
  const candidates = [
    ...["+", "-", "*", "/", "%", "||", "<", "in", "like", "is distinct from"].flatMap((name) => callsOf(name, [2])),
    ...callsOf("negate", [1]),
    ...FUNCTIONS.flatMap(({ name, signature }) =>
      callsOf(name, /,.*,/.test(signature) && !/If|Ws/.test(name) ? [2, 3] : [1, 2]),
    ),
    ...operands.flatMap((operand) =>
      columns.map(
        ({ type }) =>
          () =>
            castTo(operand, type),
      ),
    ),
  ];
  const faults = new Set();
  let accepted = 0;
  for (const resolve of candidates) {
    let expression;
    try {
      expression = resolve();
    } catch (error) {
      if (error instanceof CqlError) continue;
      throw error;
    }
    accepted++;
    const compute = compileRowFunction([expression]);
    for (const row of rows) {
      const result = compute(row, 0);
      if (result instanceof ExpressionFailure || Object.is(conform(typeSpecOf(expression.type), result[0]), result[0]))
        continue;
      if (expression.type.kind !== "json")
        faults.add(
          formatExpression(
            expression,
            columns.map(({ type }) => type.kind),
          ),
        );
    }
  }
  expect([...faults]).toEqual([]);
  expect(accepted).toBeGreaterThan(1000);
});
