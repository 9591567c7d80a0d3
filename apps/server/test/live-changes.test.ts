import { expect, test } from "vitest";
import { eventually, serve } from "./harness.ts";
import { TOTALS } from "./jobs.ts";

test("a generator's change, the marks and the history outlast a killed server, and nothing counts twice", async () => {
  const first = await serve();
  const inputs = { entries: { kind: "generator", events: 1e9, rate: 100 } };
  const { id } = await first.start(TOTALS, { inputs, settings: { strategy: "serial" } });
  await eventually(async () => expect((await first.api.runs.get.query({ id })).totals.events).toBeGreaterThan(0));
  const change = (settings) => first.api.runs.changeGenerator.mutate({ id, stream: "entries", rate: 500, settings });
  await expect(change({ amount: "lots" })).rejects.toMatchObject({ data: { code: "BAD_REQUEST" } });
  const { generator } = (await change({ amount: "1000" })).health.sources[0];
  expect(generator).toMatchObject({ rate: 500, settings: { amount: "1000" } });
  const before = await eventually(async () => {
    const { totals } = await first.api.runs.get.query({ id });
    expect(totals.committed).toBeGreaterThan(generator.changedAfter + 50);
    return totals.committed;
  });
  first.child.kill("SIGKILL");
  await first.ended;

  const { api, runEnded, download } = await serve(first.cwd);
  await eventually(async () =>
    expect((await api.runs.get.query({ id })).totals.committed).toBeGreaterThan(before + 500),
  );
  await api.runs.stop.mutate({ id });
  const { totals, health, downloads, latencyP99Ms } = await runEnded({ id });
  expect([health.sources[0].generator, latencyP99Ms > 0]).toEqual([generator, true]);
  const { total } = JSON.parse((await download(downloads.output)).trim().split("\n").at(-1)).row;
  expect(total).toBe(generator.changedAfter + 1000 * (totals.outputRows - generator.changedAfter));

  const { points, marks } = await api.history.range.query({ runId: id });
  expect(marks.map(({ text }) => text)).toEqual(["entries: rate 500/s, amount 1000", "Started again"]);
  expect(points.reduce((sum, { committed }) => sum + committed, 0)).toBe(totals.committed);
  expect(points.filter(({ fromAt }, at) => at > 0 && fromAt !== points[at - 1].toAt)).toHaveLength(1);
});
