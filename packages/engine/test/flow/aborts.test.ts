import { FIXED_STRATEGIES, MAX_ABORT_REASONS } from "@millrace/shared";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "../support/crash-job.ts";
import { compile, jobOf, liveInput, observe, range } from "../support/run-job.ts";

const compiled = await compile(
  jobOf(`
  const stock = j.table("stock", { key: { id: t.int }, columns: { n: t.int.default(20) } });
  j.stream("orders", { ts: t.int, id: t.int, other: t.int, n: t.int }, { time: "ts" }).transact("take", {
    preprocess: (e) => (e.n === 0 ? abort("empty") : { n: e.n, id: e.id, other: e.other }),
    access: (op) => ({
      give: op.modify(stock, (e) => e.other, (row) => (row.n += 3)),
      take: op.modify(stock, (e) => e.id, (row, e) => {
        if (e.n === 13) throw new Error("empty");
        if (row.n < e.n) return abort(e.n > 10 ? "short of " + e.id + "/" + e.n : "short");
        return (row.n -= e.n);
      }),
    }),
  }).output("out");`),
);

const orders = range(3000, (ts) => ({ ts, id: (ts * ts + 7 * ts) % 41, other: (ts * 5) % 43, n: (ts * 11) % 17 }));

function model() {
  const [stock, reasons] = [new Map(), new Map()];
  let [errors, otherReasons] = [0, 0];
  for (const { id, other, n } of orders) {
    const level = (stock.get(id) ?? 20) + (id === other ? 3 : 0);
    const reason = n === 0 ? "empty" : level >= n ? null : n > 10 ? `short of ${id}/${n}` : "short";
    if (n === 13) errors++;
    else if (reason === null) stock.set(other, (stock.get(other) ?? 20) + 3).set(id, level - n);
    else if (reasons.has(reason) || reasons.size < MAX_ABORT_REASONS)
      reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
    else otherReasons++;
  }
  return { operator: "take", reasons: Object.fromEntries(reasons), otherReasons, errors };
}

function expectModel(run) {
  const expected = model();
  expect(expected.otherReasons).toBeGreaterThan(0);
  const counted = run.aborts().map((each) => ({
    ...each,
    reasons: Object.fromEntries(each.reasons.map(({ reason, count }) => [reason, count])),
  }));
  expect(counted).toEqual([expected]);
  const total = Object.values(expected.reasons).reduce((a, b) => a + b, expected.errors + expected.otherReasons);
  expect(run.totals().aborted).toBe(total);
}

test("every strategy counts the aborts that a serial model does", async () => {
  for (const strategy of [...FIXED_STRATEGIES, "adaptive"]) {
    const settings = { strategy, threads: strategy === "signal/op/eager" ? 2 : 1, batchSize: 500 };
    expectModel((await observe(compiled, { inputs: { orders }, settings }).result).run);
  }
});

test("a run that fails after a snapshot counts each abort once when it resumes", async () => {
  const dataDir = scratchFolder();
  const options = { dataDir, settings: { strategy: "serial", threads: 1 } };
  const live = liveInput();
  const first = observe(compiled, { ...options, inputs: { orders: live.input } });
  const process = async (from, to) => {
    live.send(...orders.slice(from, to));
    await vi.waitFor(() => expect(first.seen.outputs.out?.length).toBeGreaterThanOrEqual(to - 1), { timeout: 30_000 });
  };
  await process(0, 1000);
  await first.run.snapshot();
  await process(1000, 2000);
  first.run.abort(new Error("crash"));
  await expect(first.result).rejects.toThrow("crash");
  expectModel((await observe(compiled, { ...options, inputs: { orders: orders.slice(2000) } }).result).run);
});
