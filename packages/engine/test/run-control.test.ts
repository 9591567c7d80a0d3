import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "@millrace/engine";
import { expect, test, vi } from "vitest";
import { compile, jobOf, liveInput, observe, range } from "./support/run-job.ts";

const compiled = await compile(
  jobOf(`
  const cells = j.table("cells", { key: { id: t.int }, columns: { value: t.int.default(0) } });
  j.stream("in", { at: t.int }, { time: "at" }).transact("count", {
    access: (op) => ({ value: op.modify(cells, (e) => e.at % 100, (row, e) => (e.at % 4 === 3 ? abort("no") : ++row.value)) }),
  }).output("out");`),
);
const events = (count) => range(count, (at) => ({ at }));

function endless() {
  const source = { taken: 0 };
  function* chunks() {
    for (;;) yield range(100, () => ({ at: source.taken++ }));
  }
  return Object.assign(source, { input: { kind: "events", events: chunks() } });
}

test("a consumer that waits holds back the input, and nothing is lost", async () => {
  const source = endless();
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  const onOutput = vi.fn(() => gate);
  const { run, result } = observe(compiled, {
    inputs: { in: source.input },
    settings: { threads: 2, batchSize: 100 },
    onOutput,
  });
  await vi.waitFor(() => expect(onOutput).toHaveBeenCalled(), { timeout: 30_000 });
  await sleep(300);
  const taken = source.taken;
  await sleep(300);
  expect(source.taken).toBe(taken);
  expect(onOutput).toHaveBeenCalledTimes(1);
  release();
  await vi.waitFor(() => expect(source.taken).toBeGreaterThan(taken), { timeout: 30_000 });
  run.stop();
  const { totals, outputs } = await result;
  expect(totals.events).toBeGreaterThanOrEqual(taken);
  expect(outputs.out).toHaveLength(totals.events);
  expect(outputs.out.findIndex(({ ts }, index) => ts !== index)).toBe(-1);
});

test("live events are answered without waiting for a full batch, and stop ends a silent input", async () => {
  const live = liveInput();
  const { run, seen, result } = observe(compiled, { inputs: { in: live.input } });
  live.send({ at: 1 }, { at: 2 });
  await vi.waitFor(() => expect(seen.outputs.out).toHaveLength(2), { timeout: 30_000 });
  run.stop();
  expect((await result).totals).toMatchObject({ events: 2, committed: 2 });
});

test("an input or a consumer that fails, fails the run", async () => {
  function* broken() {
    yield events(10);
    throw new Error("cable cut");
  }
  await expect(observe(compiled, { inputs: { in: { kind: "events", events: broken() } } }).result).rejects.toThrow(
    "cable cut",
  );
  const onOutput = () => Promise.reject(new Error("disk full"));
  await expect(observe(compiled, { inputs: { in: endless().input }, onOutput }).result).rejects.toThrow("disk full");
});

test("new settings take effect from the next batch, and bad ones change nothing", async () => {
  const next = { strategy: "dfs/chain/lazy", threads: 3, batchSize: 30 };
  const { run, result } = observe(compiled, {
    inputs: { in: events(70) },
    settings: { strategy: "serial", threads: 1, batchSize: 10 },
    onBatch: (_, run) => run.reconfigure(next),
  });
  expect(() => run.reconfigure({ batchSize: 5, threads: 1.5 })).toThrow(UsageError);
  expect((await result).batches).toMatchObject([
    { id: 1, strategy: "serial", threads: 1, transactions: 10, firstTs: 0, lastTs: 9, graph: null, decision: null },
    {
      id: 2,
      strategy: next.strategy,
      threads: 3,
      transactions: 30,
      firstTs: 10,
      lastTs: 39,
      committed: 22,
      aborted: 8,
    },
    { id: 3, transactions: 30 },
  ]);
  expect(run.settings).toEqual(next);
});

test("a batch's time is all accounted for", async () => {
  const settings = { strategy: "bfs/op/eager", threads: 2, batchSize: 1000 };
  const { batches } = await observe(compiled, { inputs: { in: events(5000) }, settings }).result;
  expect(batches).toHaveLength(5);
  for (const { timeMs, durationMs, workers, latencyMs } of batches) {
    expect(Math.min(...Object.values(timeMs))).toBeGreaterThanOrEqual(0);
    expect(timeMs.useful + timeMs.construction + timeMs.exploration + timeMs.abort).toBeCloseTo(durationMs, 1);
    expect(workers).toHaveLength(2);
    const percentiles = [0, latencyMs.p50, latencyMs.p95, latencyMs.p99, latencyMs.max];
    expect(percentiles).toEqual(percentiles.toSorted((a, b) => a - b));
  }
});

test("adaptive is the default, and records what it measured and why it chose", async () => {
  const { batches, run } = await observe(compiled, {
    inputs: { in: events(60_000) },
    settings: { threads: 2, batchSize: 1000 },
  }).result;
  expect(run.settings.strategy).toBe("adaptive");
  expect(batches[0].decision.inputs).toMatchObject({ operationCostUs: null, abortRatio: null });
  for (const { decision } of batches) expect(decision.reason).toMatch(/\w+ \w+/);
  const { decision, strategy } = batches.at(-1);
  expect(decision.inputs.abortRatio).toBeCloseTo(0.25, 1);
  expect(decision.inputs.operationCostUs).toBeGreaterThan(0);
  expect(decision.expected.map((candidate) => candidate.strategy)).toContain(strategy);
});
