import { expect } from "vitest";
import { Decimal } from "../../../src/columns/decimal.ts";
import { rowsOf, valueAt } from "../../../src/columns/rows.ts";
import { createKernel } from "../../../src/query/create-kernel.ts";
import { fieldsOfColumns } from "../../../src/query/fields.ts";

/** MILLRACE_PROPERTY_RUNS=1000 tries ten times as many seeds. */
const REPEATS = Number(process.env.MILLRACE_PROPERTY_RUNS ?? 100) / 100;

export const at = { from: 0, to: 0 };
export const range = (count, make = (index) => index) => Array.from({ length: count }, (_, index) => make(index));

/** "int", or "int?" if it is nullable. Decimals have two digits after the point. */
export function typeOf(name) {
  const kind = name.replace("?", "");
  return { kind, nullable: name.endsWith("?"), ...(kind === "decimal" && { precision: 38, scale: 2 }) };
}

export const columnsOf = (names) => names.map((name, index) => ({ name: `c${index}`, type: typeOf(name) }));
export const scan = (names, yields = "relation") => ({
  kind: "scan",
  name: "S",
  columns: columnsOf(names),
  yields,
  at,
});
export const nodeOf = (kind, names, rest) => ({ kind, columns: columnsOf(names), yields: "relation", at, ...rest });
export const windowOf = (names, window) => nodeOf("window", names, { input: scan(names, "stream"), window });

/** A relation, which the plan may prove never to lose a row. */
export const relation = (names, insertOnly) => (insertOnly ? windowOf(names, { kind: "unbounded" }) : scan(names));

export function randomOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const fraction = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d);
    bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(fraction() * limit);
  return { fraction, below, pick: (items) => items[below(items.length)], chance: (share) => fraction() < share };
}

export function forSeeds(count, check) {
  for (let seed = 0; seed < count * REPEATS; seed++) {
    try {
      check(randomOf(seed));
    } catch (error) {
      error.message = `Seed ${seed}: ${error.message}`;
      throw error;
    }
  }
}

const SAMPLES = {
  int: [0, 1, 2, -1, 2 ** 40, 3, 4, 5, 6, 7, 8, 9],
  float: [0, NaN, -0, 1.5, Infinity, -2.25, -Infinity, 1e-3],
  bool: [true, false],
  text: ["a", "\u{10000}", "\uffff", "", "ab", "B"],
  bigint: [1n, 2n ** 60n, 2n ** 60n + 1n, -5n],
  decimal: [150n, -1n, 10n ** 20n, 0n],
  json: [{ a: 1 }, [1], "1"],
};
export const KINDS = Object.keys(SAMPLES);

export function randomValue(random, name, variety) {
  const { kind, nullable } = typeOf(name);
  if (nullable && random.chance(0.2)) return null;
  const value = random.pick(SAMPLES[kind].slice(0, variety));
  return kind === "decimal" ? new Decimal(value, 2) : structuredClone(value);
}

export const randomType = (random, kinds = KINDS) => random.pick(kinds) + random.pick(["", "?"]);

/** Changes as { time, diff, row }. The relation swells and drains, and a row may come and go within an instant. */
export function randomChanges(random, names, { insertOnly = false, count = 50, makeRow } = {}) {
  const variety = random.pick([2, 3, 12]);
  const pace = random.pick([0.2, 0.8]);
  const present = [];
  const changes = [];
  let time = random.below(6) - 3;
  for (let step = 0; step < count || (!insertOnly && present.length > 0); step++) {
    if (random.chance(pace)) time += random.pick([1, 1, 2, 5]);
    if (!insertOnly && present.length > 0 && (step >= count || random.chance(step % 40 < 25 ? 0.2 : 0.9))) {
      changes.push({ time, diff: -1, row: present.splice(random.below(present.length), 1)[0] });
    } else {
      present.push(makeRow?.() ?? names.map((name) => randomValue(random, name, variety)));
      changes.push({ time, diff: 1, row: present.at(-1) });
    }
  }
  return changes;
}

/** As `randomChanges`, with a node for them: any relation, one that only grows, or one that is always replaced whole. */
export function randomInput(random, names, options) {
  const kind = random.pick(["any", "any", "growing", "replaced"]);
  const changes = randomChanges(random, names, { ...options, insertOnly: kind !== "any" });
  if (kind !== "replaced")
    return { input: relation(names, kind === "growing"), changes, insertOnly: kind === "growing" };
  const window = { kind: "slide", rangeMs: 20, slide: { lengthMs: 20, timeZone: null } };
  const stamped = (diff, boundaries) =>
    changes.map(({ time, row }) => ({ time: (Math.floor(time / 20) + boundaries) * 20, diff, row }));
  const replaced = [...stamped(-1, 2), ...stamped(1, 1)].sort((a, b) => a.time - b.time);
  return { input: windowOf(names, window), changes: replaced, insertOnly: false };
}

export const keyOf = (row) =>
  row
    .map((value) => (typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value)))
    .join("|");

/** NULLs last, NaN above all numbers, and text by its UTF-8 bytes, which is by code point. */
export function compareValues(a, b) {
  if (a === null || b === null) return (a === null) - (b === null);
  if (a instanceof Decimal) return a.compare(b);
  if (typeof a === "string") return Buffer.compare(Buffer.from(a), Buffer.from(b));
  if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(a) - Number.isNaN(b);
  return (a > b) - (a < b);
}

export const compareRows = (a, b) => a.reduce((order, value, index) => order || compareValues(value, b[index]), 0);

export function rowsAt(changes, instant) {
  const rows = [];
  for (const change of changes) {
    if (change.time > instant) break;
    const key = (change.key ??= keyOf(change.row));
    if (change.diff > 0) rows.push(change);
    else
      rows.splice(
        rows.findIndex((other) => other.key === key),
        1,
      );
  }
  return rows.map(({ row }) => row);
}

export function encode(columns, changes) {
  const records = changes.map(({ row }) => Object.fromEntries(columns.map(({ name }, index) => [name, row[index]])));
  const time = Float64Array.from(changes, (change) => change.time);
  const diff = changes.some((change) => change.diff < 0)
    ? Float64Array.from(changes, (change) => change.diff)
    : undefined;
  return { ...rowsOf(fieldsOfColumns(columns), records), time, diff };
}

export function decode(columns, rows) {
  const fields = fieldsOfColumns(columns);
  return range(rows.length, (index) => ({
    time: rows.time?.[index],
    diff: rows.diff?.[index] ?? 1,
    row: fields.map(({ type }, column) => valueAt(type, rows.columns[column], index)),
  }));
}

/** Runs a kernel from `start` up to `end`: in one call, or with `random` in random calls with a small `maxRows`. */
export function run(node, inputs, { start = -3, end = 1000, random } = {}) {
  const failures = [];
  const kernel = createKernel(node, { startTime: () => start, onFailure: (failure) => failures.push(failure) });
  const sources = [...(node.input ? [node.input] : [node.left, node.right]), ...(node.trigger?.sources ?? [])];
  const output = [];
  for (let reached = start, until = start; reached < end;) {
    until = random ? Math.min(end, Math.max(until, reached + random.pick([1, 2, 7, 40]))) : end;
    const offered = inputs.map((changes, index) =>
      encode(
        sources[index].columns,
        changes.filter(({ time }) => time >= reached && time < until),
      ),
    );
    const advance = kernel.advance(offered, until, random ? random.pick([1, 3, 20]) : 1e9);
    const made = decode(node.columns, advance.output);
    if (advance.reached <= reached || advance.reached > until)
      throw new Error(`It went from ${reached} to ${advance.reached}`);
    if (made.some(({ time }) => time < reached || time >= advance.reached)) throw new Error("A row of another instant");
    output.push(...made);
    reached = advance.reached;
  }
  return { output, failures, kernel };
}

export const linesOf = (changes) => changes.map(({ time, diff, row }) => `${time} ${diff} ${keyOf(row)}`);

/** Checks a relation against `model(instant)` at each instant, and that cuts change nothing, not even the order. */
export function checkRelation(random, node, inputs, model, { after = 0 } = {}) {
  const end = Math.max(...inputs.flat().map(({ time }) => time)) + after + 1;
  const whole = run(node, inputs, { end });
  const cut = run(node, inputs, { end, random });
  expect(linesOf(cut.output).join("\n")).toBe(linesOf(whole.output).join("\n"));
  expect(cut.failures).toEqual(whole.failures);
  const bag = new Map();
  for (let instant = -3, next = 0; instant < end; instant++) {
    const before = new Map(bag);
    for (; cut.output[next]?.time === instant; next++) {
      const { row, diff } = cut.output[next];
      const key = keyOf(row);
      bag.set(key, (bag.get(key) ?? 0) + diff);
      if (bag.get(key) < 0) throw new Error(`${key} is deleted at ${instant}, but isn't there`);
      if (!before.has(key)) before.set(key, 0);
    }
    for (const [key, copies] of bag) {
      if (copies > 0) continue;
      if (before.get(key) === 0) throw new Error(`${key} is seen for a moment at ${instant}`);
      bag.delete(key);
    }
    const actual = [...bag].flatMap(([key, copies]) => range(copies, () => key)).sort();
    const expected = model(instant).map(keyOf).sort();
    if (actual.join("\n") !== expected.join("\n")) expect(actual, `At ${instant}`).toEqual(expected);
  }
  return cut;
}

export function groupBy(rows, columns, rowOf = (row) => row) {
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(columns.map((column) => rowOf(row)[column]));
    groups.set(key, [...(groups.get(key) ?? []), row]);
  }
  return [...groups.values()];
}
