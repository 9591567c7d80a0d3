// Shapes on which a careless scheduler does quadratic work. The work is counted, not timed.
import { FIXED_STRATEGIES } from "@millrace/shared";
import { describe, expect, test } from "vitest";
import { eventsInput, range, runJob } from "./support/run-job.ts";

const SIZE = 100_000;
const TABLE = `const cells = j.table("cells", { key: { id: t.int }, columns: { value: t.int.default(0) } });`;
const OUTPUT = `output: { value: t.int.nullable }, postprocess: (_, r) => ({ value: r.committed ? r.values.value : null })`;

const inOneBatch = (body, events, strategy, options = {}) =>
  runJob(
    body,
    { in: eventsInput(events, events.length) },
    { ...options, settings: { strategy, threads: 2, batchSize: SIZE } },
  );
const firstWrong = (result, expected) => result.rows().findIndex(({ value }, index) => value !== expected(index));

describe.each(FIXED_STRATEGIES)("%s", (strategy) => {
  test("100,000 transactions on one key", async () => {
    const result = await inOneBatch(
      `${TABLE} j.stream("in", { at: t.int }, { time: "at" }).transact("count", {
        access: (op) => ({ value: op.modify(cells, () => 0, (row) => ++row.value) }), ${OUTPUT},
      }).output("out");`,
      range(SIZE, (at) => ({ at })),
      strategy,
    );
    expect(result.batches.map(({ transactions }) => transactions)).toEqual([SIZE]);
    expect(result.rows()).toHaveLength(SIZE);
    expect(firstWrong(result, (index) => index + 1)).toBe(-1);
    expect(result.sum("redone")).toBe(0);
    const { graph } = result.batches[0];
    if (strategy.includes("/"))
      expect(graph).toMatchObject({ criticalPath: SIZE, dependencies: { td: SIZE - 1, pd: 0, ld: 0 } });
  });

  test("100,000 transactions in which each abort flips the next one's outcome", async () => {
    // Each marks the next one's cell, and then fails if its own is marked. Until an abort is undone, all but the first fail.
    const result = await inOneBatch(
      `${TABLE} j.stream("in", { at: t.int }, { time: "at" }).transact("flip", {
        access: (op) => ({
          mark: op.write(cells, (e) => e.at + 1, () => ({ value: 1 })),
          value: op.read(cells, (e) => e.at, (row, e) => (row.value === 1 ? abort("marked") : e.at)),
        }), ${OUTPUT},
      }).output("out");`,
      range(SIZE, (at) => ({ at })),
      strategy,
    );
    expect(result.batches).toMatchObject([{ committed: SIZE / 2, aborted: SIZE / 2 }]);
    expect(firstWrong(result, (index) => (index % 2 === 0 ? index : null))).toBe(-1);
    expect(result.state.cells.length).toBe(SIZE / 2);
    // At most the batch's operations once eagerly, and once more in the sweep.
    expect(result.sum("redone")).toBeLessThanOrEqual(2 * 2 * SIZE + 100);
    if (strategy.endsWith("lazy")) expect(result.sum("revoked")).toBeGreaterThan(0);
  });

  test("transactions of 100,000 operations among small ones", async () => {
    const small = { count: 1, fail: false };
    const events = [small, { count: SIZE - 1, fail: true }, small, { count: SIZE - 1, fail: false }, small];
    const result = await inOneBatch(
      `${TABLE} j.stream("in", { count: t.int, fail: t.bool, at: t.int.default(0) }, { time: "at" }).transact("add", {
        access: (op) => {
          const all = op.each((e) => Array.from({ length: e.count }, (_, id) => id), (op) => ({
            one: op.modify(cells, (_, c) => c.item, (row) => ++row.value),
          }));
          const value = op.using({ all }).read(cells, () => 0, (_, e, c) =>
            e.fail ? abort("at the very end") : c.all.reduce((sum, { one }) => sum + one, 0));
          return { all, value };
        }, ${OUTPUT},
      }).output("out");`,
      events,
      strategy,
    );
    expect(result.rows().map(({ value }) => value)).toEqual([1, null, 2, 3 + (SIZE - 2), 4]);
    expect(result.state.cells.length).toBe(SIZE - 1);
    expect(result.sum("redone")).toBeLessThanOrEqual(2 * 2 * SIZE + 100);
    for (const { graph } of result.batches.filter((batch) => batch.graph)) {
      const { td, pd, ld } = graph.dependencies;
      expect(td + pd + ld).toBeLessThanOrEqual(4 * graph.operations);
    }
  });
});

test("a transaction of more operations than the limit aborts alone", async () => {
  const result = await runJob(
    `${TABLE} j.stream("in", { ids: t.list(t.int) }).transact("add", {
      access: (op) => ({ all: op.each((e) => e.ids, (op) => ({ one: op.modify(cells, (_, c) => c.item, (row) => ++row.value) })) }),
    }).output("out");`,
    { in: [{ ids: range(51, (id) => id) }, { ids: range(50, (id) => id) }] },
    { maxOperations: 50 },
  );
  expect(result.rows()).toEqual([
    { committed: false, reason: expect.stringContaining("50") },
    { committed: true, reason: null },
  ]);
});

test("the limit on operations holds for a transaction without a list too", async () => {
  const result = await runJob(
    `${TABLE} const add = (op, id) => op.modify(cells, () => id, (row) => ++row.value);
    j.stream("in", { id: t.int }).transact("add", { access: (op) => ({ a: add(op, 1), b: add(op, 2) }) }).output("out");`,
    { in: [{ id: 1 }] },
    { maxOperations: 1 },
  );
  expect(result.rows()).toEqual([
    { committed: false, reason: expect.stringContaining("2 operations, more than the limit of 1 (--max-operations)") },
  ]);
});

test.each(["serial", "signal/op/eager"])("a million rows expire at once under %s", async (strategy) => {
  const ROWS = 1_000_000;
  function* holds() {
    // 7919 is coprime to a million, so this is every key once, out of order.
    for (let from = 0; from < ROWS; from += 10_000)
      yield range(10_000, (at) => ({ id: ((from + at) * 7919) % ROWS, until: 10 }));
  }
  const result = await runJob(
    `${TABLE} const holds = j.table("holds", { key: { id: t.int }, columns: { until: t.int }, expires: "until" });
    holds.expired.transact("release", {
      access: (op) => ({ next: op.modify(cells, () => 0, (row, e) => (row.value++ === e.id ? null : abort("out of order"))) }),
    });
    j.stream("in", { at: t.int }, { time: "at" }).transact("look", {
      access: (op) => ({ value: op.read(cells, () => 0, (row) => row.value) }), ${OUTPUT},
    }).output("out");`,
    { holds: { kind: "events", events: holds() }, in: [{ at: 9 }, { at: 10 }] },
    { settings: { strategy, threads: 2, batchSize: 50_000 } },
  );
  expect(result.rows()).toEqual([{ value: 0 }, { value: ROWS }]);
  expect(result.state.holds.length).toBe(0);
  expect(result.sum("redone")).toBe(0);
  expect(result.batches.length).toBeLessThanOrEqual(ROWS / 50_000 + 3);
  expect(Math.max(...result.batches.map(({ transactions }) => transactions))).toBeLessThanOrEqual(50_000);
});
