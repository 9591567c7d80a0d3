import { expect, test } from "vitest";
import { checkRelation, keyOf, rowsAt, run } from "./harness.ts";
import { at, nodeOf, relation, scan, typeOf } from "./plans.ts";
import { forSeeds, KINDS, randomChanges } from "./random-inputs.ts";
import { expectRestored } from "./reloading.ts";

const column = (index, name) => ({ kind: "column", index, type: typeOf(name), at });
const call = (name, type, ...args) => ({ kind: "call", name, args, type: typeOf(type), at });
const nullable = (types) => types.map((name) => name.replace(/\??$/, "?"));

/** Each side has a key, a value for In to test, and a number for the condition. */
function randomSides(random) {
  const kinds = [random.pick(KINDS), random.pick(["int", "float", "text", "decimal"]), "int"];
  const sides = [0, 1].map(() => {
    const types = kinds.map((kind) => kind + random.pick(["", "?"]));
    const insertOnly = random.chance(0.25);
    return { types, insertOnly, changes: randomChanges(random, types, { insertOnly, count: 22 }) };
  });
  const [left, right] = sides;
  const keys = random.chance(0.8) ? [{ left: 0, right: 0, nullsMatch: random.chance(0.3) }] : [];
  const condition = random.chance(0.4)
    ? call("<=", "bool?", column(2, left.types[2]), column(5, right.types[2]))
    : null;
  const meet = (a, b) =>
    keys.every(({ nullsMatch }) => keyOf([a[0]]) === keyOf([b[0]]) && (nullsMatch || a[0] !== null)) &&
    (!condition || (a[2] !== null && b[2] !== null && a[2] <= b[2]));
  const [leftNode, rightNode] = sides.map(({ types, insertOnly }) => relation(types, insertOnly));
  const check = (kind, types, rest, model) => {
    const node = nodeOf(kind, types, { left: leftNode, right: rightNode, keys, condition, ...rest });
    const inputs = [left.changes, right.changes];
    const { kernel } = checkRelation(random, node, inputs, (now) =>
      model(...inputs.map((input) => rowsAt(input, now))),
    );
    if (!left.insertOnly && !right.insertOnly) expect(kernel.synopsis.rows).toBe(0);
  };
  return { left, right, meet, check };
}

test.each(["inner", "left", "right", "full"])("%s join", (type) => {
  const [keepsLeft, keepsRight] = ["left", "right"].map((side) => type === side || type === "full");
  const nulls = [null, null, null];
  forSeeds(40, (random) => {
    const { left, right, meet, check } = randomSides(random);
    const types = [
      ...(keepsRight ? nullable(left.types) : left.types),
      ...(keepsLeft ? nullable(right.types) : right.types),
    ];
    check("join", types, { type }, (as, bs) => [
      ...as.flatMap((a) => bs.filter((b) => meet(a, b)).map((b) => [...a, ...b])),
      ...as.filter((a) => keepsLeft && !bs.some((b) => meet(a, b))).map((a) => [...a, ...nulls]),
      ...bs.filter((b) => keepsRight && !as.some((a) => meet(a, b))).map((b) => [...nulls, ...b]),
    ]);
  });
});

test("Exists", () => {
  forSeeds(50, (random) => {
    const { left, meet, check } = randomSides(random);
    check("mark", [...left.types, "bool"], { test: null }, (as, bs) =>
      as.map((a) => [...a, bs.some((b) => meet(a, b))]),
    );
  });
});

test("In, with three-valued logic", () => {
  forSeeds(100, (random) => {
    const { left, meet, check } = randomSides(random);
    check("mark", [...left.types, "bool?"], { test: { left: 1, right: 1 } }, (as, bs) =>
      as.map((a) => {
        const tests = bs
          .filter((b) => meet(a, b))
          .map((b) => (a[1] === null || b[1] === null ? null : keyOf([a[1]]) === keyOf([b[1]])));
        return [...a, tests.includes(true) || (tests.includes(null) ? null : false)];
      }),
    );
  });
});

test("a failing condition is reported once, and not for rows that never are there together", () => {
  const quotient = call("/", "int", column(0, "int"), column(1, "int"));
  const condition = call("<=", "bool", quotient, column(0, "int"));
  const node = nodeOf("join", ["int", "int"], {
    type: "inner",
    left: scan(["int"]),
    right: scan(["int"]),
    keys: [],
    condition,
  });
  const changes = (...triples) => triples.map(([time, diff, value]) => ({ time, diff, row: [value] }));
  const left = changes([2, 1, 10], [5, -1, 10]);
  const right = changes([1, 1, 0], [2, -1, 0], [3, 1, 0], [3, -1, 0], [4, 1, 0], [4, 1, 2]);
  const { output, failures } = run(node, [left, right]);
  expect(failures).toMatchObject([{ time: 4, values: [10, 0] }]);
  expect(output).toEqual([
    { time: 4, diff: 1, row: [10, 2] },
    { time: 5, diff: -1, row: [10, 2] },
  ]);
});

test("the tests above restored each kind of kernel with rows in it", () => {
  expectRestored("Join", "PairwiseMark", "CountingMark");
});
