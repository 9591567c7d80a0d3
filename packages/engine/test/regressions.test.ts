// Small cases of faults that the engine once had.
import { expect, test, vi } from "vitest";
import { compile, jobOf, liveInput, observe, range, runJob } from "./support/run-job.ts";

test("a nullable int holds −0 as 0, in a table and in an output", async () => {
  const { state, rows } = await runJob(
    `const cells = j.table("cells", { key: { id: t.int }, columns: { value: t.int.nullable } });
    j.stream("in", { n: t.int }).transact("negate", {
      access: (op) => ({ set: op.write(cells, () => 0, (e) => ({ value: -e.n })) }),
      output: { value: t.int.nullable },
      postprocess: (e) => ({ value: -e.n }),
    }).output("out");`,
    { in: [{ n: 0 }] },
  );
  expect([state.cells[0].row.value, rows()[0].value]).toEqual([0, 0]);
});

test("a list's condition on results isn't asked again for each item", async () => {
  const asked = vi.fn(() => true);
  vi.stubGlobal("asked", asked);
  const { state } = await runJob(
    `const cells = j.table("cells", { key: { id: t.int }, columns: { n: t.int.default(0) } });
    j.stream("in", { ids: t.list(t.int) }).transact("touch", {
      access: (op) => {
        const first = op.read(cells, () => -1);
        op.using({ first }).when(() => asked()).each((e) => e.ids, (op) => ({ n: op.modify(cells, (_, c) => c.item, (row) => ++row.n) }));
      },
    });`,
    { in: [{ ids: range(500, (id) => id) }] },
    { settings: { strategy: "signal/op/eager" } },
  );
  vi.unstubAllGlobals();
  expect(state.cells).toHaveLength(500);
  expect(asked.mock.calls.length).toBeLessThanOrEqual(2);
});

test("with an idle timeout, a live stream that has never sent an event holds no other back", async () => {
  const silent = liveInput();
  const job = jobOf(
    `j.stream("silent", { at: t.int }, { time: "at" }).union(j.stream("busy", { at: t.int }, { time: "at" })).output("out");`,
  );
  const inputs = { silent: silent.input, busy: [{ at: 1 }, { at: 2 }] };
  const { seen, result } = observe(await compile(job), { inputs, idleTimeoutMs: 20 });
  await vi.waitFor(() => expect(seen.outputs.out?.[0].ts).toBe(1), 10_000);
  silent.end();
  expect((await result).rows()).toEqual([{ at: 1 }, { at: 2 }]);
});

test("an expiry that its batch calls off isn't counted as a transaction", async () => {
  const { sum, state } = await runJob(
    `const holds = j.table("holds", { key: { id: t.int }, columns: { until: t.int }, expires: "until" });
    j.stream("in", { at: t.int }, { time: "at" }).transact("release", { access: (op) => ({ held: op.delete(holds, () => 1) }) });`,
    { holds: [{ id: 1, until: 5 }], in: [{ at: 1 }, { at: 9 }] },
  );
  expect([sum("transactions"), state.holds]).toEqual([2, []]);
});
