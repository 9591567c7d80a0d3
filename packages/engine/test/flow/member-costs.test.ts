import { performance } from "node:perf_hooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { MemberCosts } from "../../src/transactions/member-costs.ts";
import { compile, jobOf, observe, range } from "../support/run-job.ts";

const compiled = await compile(
  jobOf(`
  const holds = j.table("holds", { key: { id: t.int }, columns: { until: t.int, n: t.int.default(0) }, expires: "until" });
  const events = j.stream("events", { ts: t.int, id: t.int }, { time: "ts" });
  events.filter((e) => e.id % 3 === 0).transact("hold", {
    access: (op) => ({ w: op.write(holds, (e) => e.id % 7, (e) => ({ until: e.ts + 1 + (e.id % 40), n: e.id })) }),
  }).output("held");
  events.transact("look", {
    access: (op) => ({ row: op.read(holds, (e) => e.id % 7) }),
    output: { n: t.int },
    postprocess: (_, outcome) => ({ n: outcome.values.row?.n ?? -1 }),
  }).output("seen");
  holds.expired.output("expired");`),
);

test("timing a group's members changes no result, where expiries cut batches short too", async () => {
  const inputs = { events: range(3000, (ts) => ({ ts, id: (ts * ts + 5 * ts) % 101 })) };
  const outputsWith = async (options) => {
    const settings = { strategy: "serial", threads: 1, batchSize: 200 };
    return (await observe(compiled, { inputs, settings, ...options }).result).outputs;
  };
  const plain = await outputsWith({});
  expect(plain.expired.length).toBeGreaterThan(100);
  expect(new Set(plain.seen.map(({ row }) => row.n)).size).toBeGreaterThan(10);
  expect(await outputsWith({ onFlow: () => {} })).toEqual(plain);
});

test.each([
  ["a pause within a sample", 2, 0],
  ["the cost of taking samples", 0, 0.02],
])("%s doesn't make a cheap member look costly", (_, firstPauseMs, callMs) => {
  const member = Int32Array.from(range(1000, (at) => (at % 20 === 0 ? 1 : 0)));
  let [nowMs, pauseMs, readMs] = [0, firstPauseMs, NaN];
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (readMs = nowMs));
  onTestFinished(() => clock.mockRestore());
  const serial = (from, to) => {
    const isCheapSample = readMs === nowMs && from < to && !member.subarray(from, to).includes(1);
    nowMs += callMs;
    for (let at = from; at < to; at++) nowMs += member[at] === 1 ? 0.5 : 0.001;
    if (isCheapSample) [nowMs, pauseMs] = [nowMs + pauseMs, 0];
    return to;
  };
  const costs = new MemberCosts(2);
  for (let batch = 0; batch < 20; batch++) expect(costs.runSerially({ serial }, member, 0, 1000)).toBe(1000);
  expect(pauseMs).toBe(0);
  expect(costs.estimatedMs[1] / (20 * 50 * 0.5)).toBeGreaterThan(0.9);
  expect(costs.estimatedMs[0]).toBeLessThan(costs.estimatedMs[1] / 10);
});
