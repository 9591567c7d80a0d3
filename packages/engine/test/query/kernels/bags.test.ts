import { expect, test } from "vitest";
import { checkRelation, compareRows, compareValues, decode, groupBy, keyOf, linesOf, rowsAt, run } from "./harness.ts";
import { nodeOf, range, scan } from "./plans.ts";
import { forSeeds, KINDS, randomChanges, randomType, randomInput } from "./random-inputs.ts";
import { expectRestored } from "./reloading.ts";

const ORDERED_KINDS = KINDS.filter((kind) => kind !== "json");
const distinct = (rows) => [...new Map(rows.map((row) => [keyOf(row), row])).values()];

function without(rows, others) {
  const keys = others.map(keyOf);
  return rows.filter((row) => !keys.includes(keyOf(row)) || !keys.splice(keys.indexOf(keyOf(row)), 1));
}

test.each([
  ["union", false, (a, b) => distinct([...a, ...b])],
  ["except", true, without],
  ["except", false, (a, b) => without(distinct(a), b)],
  ["intersect", true, (a, b) => without(a, without(a, b))],
  ["intersect", false, (a, b) => distinct(without(a, without(a, b)))],
])("%s, all: %s", (operator, all, model) => {
  forSeeds(15, (random) => {
    const types = [randomType(random)];
    const inputs = range(2, () => randomChanges(random, types));
    const node = nodeOf("set", types, { operator, all, left: scan(types), right: scan(types) });
    const { kernel } = checkRelation(random, node, inputs, (now) =>
      model(...inputs.map((input) => rowsAt(input, now))),
    );
    expect(kernel.synopsis.rows).toBe(0);
  });
});

test("union all keeps each side's order, the left first", () => {
  forSeeds(15, (random) => {
    const types = [randomType(random), randomType(random)];
    const inputs = range(2, () => randomChanges(random, types, { insertOnly: random.chance(0.5) }));
    const node = nodeOf("set", types, { operator: "union", all: true, left: scan(types), right: scan(types) });
    expect(linesOf(run(node, inputs, { random }).output)).toEqual(
      linesOf(inputs.flat().sort((a, b) => a.time - b.time)),
    );
  });
});

test.each(["row_number", "rank", "dense_rank"])("top by %s", (ranking) => {
  forSeeds(90, (random) => {
    const types = range(3, () => randomType(random, ORDERED_KINDS));
    const { input, changes, insertOnly } = randomInput(random, types);
    const orderBy = random
      .pick([[], [1], [1], [2, 1]])
      .map((column) => ({ column, descending: random.chance(0.5), nullsFirst: random.chance(0.5) }));
    const top = {
      partitionBy: random.pick([[], [0]]),
      offset: random.pick([0, 0, 1, 4]),
      limit: random.pick([0, 1, 2, 5, null]),
      emitsRank: random.chance(0.5),
    };
    const compare = (a, b) =>
      orderBy.reduce((order, { column, descending, nullsFirst }) => {
        const flips = a[column] === null || b[column] === null ? nullsFirst : descending;
        return order || compareValues(a[column], b[column]) * (flips ? -1 : 1);
      }, 0);
    const rankIn = (rows, index) => {
      const before = rows.filter((other) => compare(other, rows[index]) < 0);
      const peers = () =>
        groupBy(
          before,
          orderBy.map(({ column }) => column),
        );
      return 1 + (ranking === "row_number" ? index : ranking === "rank" ? before.length : peers().length);
    };
    const model = (now) =>
      groupBy(rowsAt(changes, now), top.partitionBy).flatMap((rows) =>
        rows
          .sort((a, b) => compare(a, b) || compareRows(a, b))
          .flatMap((row, index) => {
            const rank = rankIn(rows, index);
            return rank > top.offset && rank <= top.offset + (top.limit ?? Infinity)
              ? [top.emitsRank ? [...row, rank] : row]
              : [];
          }),
      );
    const node = nodeOf("top", top.emitsRank ? [...types, "int"] : types, {
      input,
      orderBy,
      ranking,
      ...top,
    });
    const { kernel } = checkRelation(random, node, [changes], model);
    if (!insertOnly) expect(kernel.synopsis.rows).toBe(0);
    else if (top.offset === 0)
      expect(kernel.synopsis.rows).toBe(distinct(model(Infinity).map((row) => row.slice(0, 3))).length);
  });
});

const stamped = (rows, time, diff) => rows.sort(compareRows).map((row) => ({ time, diff, row }));

test.each([
  ["istream", (time, before, after) => stamped(without(after, before), time, 1)],
  ["dstream", (time, before, after) => stamped(without(before, after), time, 1)],
  [
    "changes",
    (time, before, after) => [
      ...stamped(without(before, after), time, -1),
      ...stamped(without(after, before), time, 1),
    ],
  ],
])("%s is net and sorted", (mode, model) => {
  forSeeds(25, (random) => {
    const types = range(2, () => randomType(random, ORDERED_KINDS));
    const changes = randomChanges(random, types);
    const end = changes[45].time;
    const node = nodeOf("report", types, { input: scan(types), mode, trigger: null });
    const { output, kernel } = run(node, [changes], { end, random });
    const instants = range(end + 3, (index) => index - 3);
    expect(linesOf(output)).toEqual(
      linesOf(instants.flatMap((now) => model(now, rowsAt(changes, now - 1), rowsAt(changes, now)))),
    );
    if (mode !== "changes") return;
    expect(decode(node.columns, kernel.contents()).map(({ row }) => keyOf(row))).toEqual(
      rowsAt(changes, end - 1)
        .sort(compareRows)
        .map(keyOf),
    );
  });
});

test("a large instant is sorted, however its first column is spread", () => {
  forSeeds(20, (random) => {
    const extremes = random.pick([[0], [NaN, -0], [1e9], [Infinity], [Number.MAX_VALUE, -Number.MAX_VALUE]]);
    const draw = () => (random.chance(0.1) ? random.pick(extremes) : random.below(200) / 4 - 20);
    const rows = range(300, () => [draw(), random.below(3)]);
    const node = nodeOf("report", ["float", "int"], { input: scan(["float", "int"]), mode: "istream", trigger: null });
    const { output } = run(node, [rows.map((row) => ({ time: 0, diff: 1, row }))]);
    expect(linesOf(output)).toEqual(linesOf(stamped(rows, 0, 1)));
  });
});

test("rstream reports at arrivals, or at the boundaries of periods", () => {
  forSeeds(40, (random) => {
    const types = range(2, () => randomType(random, ORDERED_KINDS));
    const changes = randomChanges(random, types, { count: 30, insertOnly: random.chance(0.2) });
    const streams = range(random.below(3), () => randomChanges(random, [], { insertOnly: true, count: 15 }));
    const lengths = streams.length > 0 ? [] : random.pick([[1], [4], [3, 5]]);
    const trigger =
      streams.length > 0
        ? { kind: "arrivals", sources: streams.map(() => scan([], "stream")) }
        : { kind: "periods", periods: lengths.map((lengthMs) => ({ lengthMs, timeZone: null })) };
    const node = nodeOf("report", types, { input: scan(types), mode: "rstream", trigger });
    const expected = range(83, (index) => index - 3)
      .filter((now) => lengths.some((length) => now % length === 0) || streams.flat().some(({ time }) => time === now))
      .flatMap((now) => stamped(rowsAt(changes, now), now, 1));
    expect(linesOf(run(node, [changes, ...streams], { end: 80, random }).output).join("\n")).toBe(
      linesOf(expected).join("\n"),
    );
  });
});

test("the tests above restored each kind of kernel with rows in it", () => {
  expectRestored("SetOperation", "Top", "TopWithTies", "ChangeReport", "SnapshotReport");
});
