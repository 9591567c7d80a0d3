import { expect, test, vi } from "vitest";
import { scratchFolder } from "../support/crash-job.ts";
import { compile, jobOf, liveInput, observe, range } from "../support/run-job.ts";

const bodyWith = (more) => `
  const counts = j.table("counts", { key: { id: t.int }, columns: { n: t.int.default(0) } });
  const events = j.stream("events", { ts: t.int, id: t.int }, { time: "ts" });
  ${more}
  events.filter((e) => e.id < 30).transact("count", {
    access: (op) => ({ n: op.modify(counts, (e) => e.id, (row) => ++row.n) }),
  }).output("out");
  j.query("few", { id: t.int }, "Select id From events Where id < 3").output("few rows");`;

const events = range(3000, (ts) => ({ ts, id: ts % 100 }));

test.each([
  ["a crash", ""],
  ["a crash and a redeploy that adds nodes", `events.map({ id: t.int }, ({ id }) => ({ id })).output("copies");`],
])("every node counts each row once through %s", async (_, added) => {
  const dataDir = scratchFolder();
  let flow;
  const options = { dataDir, settings: { strategy: "serial", threads: 1 }, onFlow: (latest) => (flow = latest) };
  const live = liveInput();
  const first = observe(await compile(jobOf(bodyWith(""))), { ...options, inputs: { events: live.input } });
  const process = async (from, to) => {
    live.send(...events.slice(from, to));
    await vi.waitFor(() => expect(first.seen.outputs.out).toHaveLength(0.3 * to), { timeout: 30_000 });
  };
  await process(0, 1000);
  await first.run.snapshot();
  await process(1000, 2000);
  first.run.abort(new Error("crash"));
  await expect(first.result).rejects.toThrow("crash");

  const inputs = { events: events.slice(2000) };
  const { run } = await observe(await compile(jobOf(bodyWith(added))), { ...options, inputs }).result;
  const rowsOf = (label) => {
    const { id } = run.describe().topology.nodes.find((node) => node.label === label);
    const { rowsIn, rowsOut } = flow.nodes.find((node) => node.id === id);
    return [rowsIn, rowsOut];
  };
  expect(["events", "filter", "count", "out", "Where id < 3", "few rows"].map(rowsOf)).toEqual([
    [null, 3000],
    [3000, 900],
    [900, 900],
    [null, 900],
    [3000, 90],
    [null, 90],
  ]);
  if (added) expect(rowsOf("map")).toEqual([1000, 1000]);
});
