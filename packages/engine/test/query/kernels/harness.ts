import { expect } from "vitest";
import { Decimal } from "../../../src/columns/decimal.ts";
import { rowsOf, valueAt } from "../../../src/columns/rows.ts";
import { createKernel } from "../../../src/query/create-kernel.ts";
import { fieldsOfColumns } from "../../../src/query/fields.ts";
import { range } from "./plans.ts";
import { reload } from "./reloading.ts";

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

function encode(columns, changes) {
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

/**
 * Runs a kernel from `start` up to `end`: in one call, or with `random` in random calls with a small `maxRows`, between
 * which it is now and then saved and replaced by a restored one.
 */
export function run(node, inputs, { start = -3, end = 1000, random } = {}) {
  const failures = [];
  const create = () => createKernel(node, { startTime: () => start, onFailure: (failure) => failures.push(failure) });
  let kernel = create();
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
    const goOn = () => {
      const { length } = failures;
      kernel.advance(offered, until, 1e9);
      failures.length = length;
    };
    if (random?.chance(0.15)) kernel = reload(kernel, create, goOn);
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

/** Checks a relation against `model(instant)` at each instant, and that cuts and restores change nothing, not even the order. */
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
