import { expect, test, vi } from "vitest";
import { compile, jobOf, liveInput, observe, range } from "../support/run-job.ts";

const PRELUDE = `
  const spin = (rounds) => { let bits = 1; for (let at = 0; at < rounds; at++) bits = Math.imul(bits, 31) ^ at; return bits === 0.5 ? 1 : 0; };
  const after = (ms) => () => new Promise((resolve) => setTimeout(() => resolve({ ok: true }), ms));
  const counts = j.table("counts", { key: { id: t.int }, columns: { n: t.int.default(0) } });
  const events = j.stream("events", { ts: t.int, id: t.int }, { time: "ts" })
    .generator("all", { events: 1e9 }, (draw) => ({ ts: draw.index, id: draw.int(0, 99) }));
  const copy = (from, rounds = 0) => from.map({ id: t.int }, (e) => ({ id: e.id + spin(rounds) }));
  const count = (from, rounds = 0) => from.transact("count", {
    access: (op) => ({ n: op.modify(counts, (e) => e.id, (row) => (row.n += 1 + spin(rounds))) }),
    output: { id: t.int },
    postprocess: ({ id }) => ({ id }),
  });
  const call = (from, name, ms) => from.invoke(name, { row: { ok: t.bool }, prefix: name, call: after(ms) });
`;

/** Runs a job until its verdict over a second or more is the one expected, and gives that flow's nodes by label. */
async function expectVerdict(body, expected, { settings, alongWith = () => {}, ...options } = {}, release = () => {}) {
  let latest;
  const { run, result } = observe(await compile(jobOf(PRELUDE + body)), {
    settings: { strategy: "serial", threads: 1, batchSize: 1000, ...settings },
    onFlow: (flow) => (latest = flow),
    ...options,
  });
  const labelOf = (id) => run.describe().topology.nodes.find((node) => node.id === id)?.label ?? id;
  const verdict = ({ bottleneck }) => bottleneck && [bottleneck.cause, ...bottleneck.nodeIds.map(labelOf)];
  try {
    return await vi.waitFor(
      () => {
        expect(latest.spanMs).toBeGreaterThan(900);
        expect(verdict(latest)).toEqual(expected);
        const nodes = Object.fromEntries(latest.nodes.map((node) => [labelOf(node.id), node]));
        alongWith(nodes);
        return nodes;
      },
      { timeout: 20_000 },
    );
  } finally {
    release();
    run.abort(new Error("seen"));
    await expect(result).rejects.toThrow("seen");
  }
}

test("a slow map is the bottleneck, and not the source that it blocks", async () => {
  const nodes = await expectVerdict(`count(copy(events, 20_000)).output("out");`, ["busy", "map"]);
  expect(nodes.events.blockedShare).toBeGreaterThan(0.5);
  expect(nodes.counts.stateRows).toBe(100);
});

test("a slow map is the bottleneck, and not the invoke operator whose replies wait for the thread", async () => {
  await expectVerdict(`copy(call(events, "ask", 1), 200_000).output("out");`, ["busy", "map"]);
});

test("a slow transaction is the bottleneck of a generator that is too fast for it", async () => {
  const inputs = { events: { kind: "generator", rate: 500_000 } };
  const nodes = await expectVerdict(`count(copy(events), 20_000).output("out");`, ["busy", "count"], { inputs });
  expect(nodes.events.delayMs).toBeGreaterThan(250);
});

test.each(["serial", "signal/op/eager", "sstore"])(
  "of two operators that share a table, the costly one alone is the bottleneck under %s",
  async (strategy) => {
    const body = `count(events).output("out");
      events.filter((e) => e.id < 5).transact("audit", {
        access: (op) => ({ n: op.modify(counts, (e) => e.id, (row) => (row.n += spin(400_000))) }),
      }).output("audits");`;
    const nodes = await expectVerdict(body, ["busy", "audit"], { settings: { strategy } });
    expect(nodes.count.busyShare).toBeLessThan(nodes.audit.busyShare / 2);
  },
);

test("none of thirty equal maps is singled out", async () => {
  await expectVerdict(
    `let last = events; for (let at = 0; at < 30; at++) last = copy(last, 300); last.output("out");`,
    ["spread"],
  );
});

test("of three invoke operators the slowest is the bottleneck", async () => {
  const body = `call(call(call(events, "first", 1), "slow", 200), "last", 1).output("out");`;
  const nodes = await expectVerdict(body, ["waiting", "slow"], {
    settings: { scheme: "opatsi", maxInFlight: 16 },
    // The fill is that of one instant, which may be just after a batch was taken.
    alongWith: ({ slow }) => expect(slow.queueFill).toBeGreaterThanOrEqual(0.5),
  });
  expect(nodes.first.blockedShare).toBeGreaterThan(0.5);
});

test("a join that scans is the bottleneck among a query's operators", async () => {
  const body = `j.query("pairs", { id: t.int }, "Select Istream(a.id) From events [Rows 2000] a, events [Rows 2000] b Where a.id * b.id = a.ts + b.ts + 10000").output("out");`;
  const nodes = await expectVerdict(body, ["busy", expect.stringMatching(/^Join/)]);
  expect(Object.entries(nodes).find(([label]) => /^Join/.test(label))[1].stateRows).toBeGreaterThan(0);
});

test("a stalled sink is the bottleneck, and not the full queues before it", async () => {
  let release;
  const stall = new Promise((resolve) => (release = resolve));
  const create = () => ({ label: "stalled", open: async (at) => at, write: () => stall, close: async () => {} });
  const sinks = [{ kind: "sink", output: "out", maxBytes: 1000, create }];
  const body = `count(copy(events)).output("out"); events.output("other");`;
  const nodes = await expectVerdict(body, ["waiting", "sink-out"], { sinks }, release);
  for (const victim of ["events", "map", "count", "out"])
    expect(nodes[victim].blockedShare, victim).toBeGreaterThan(0.2);
});

test("a silent stream is the bottleneck of the stream that is merged with it", async () => {
  const quiet = liveInput();
  quiet.send({ ts: 5, id: 1 });
  const body = `events.union(j.stream("quiet", { ts: t.int, id: t.int }, { time: "ts" })).output("out");`;
  const inputs = { events: { kind: "generator" }, quiet: quiet.input };
  const nodes = await expectVerdict(body, ["watermark", "quiet"], { inputs }, quiet.end);
  expect(nodes.quiet.watermarkLagMs).toBe(nodes.events.rowsOut - 1 - 5);
});

test("a job that keeps up has no bottleneck", async () => {
  const inputs = { events: { kind: "generator", rate: 200 } };
  const nodes = await expectVerdict(`call(count(copy(events, 1000)), "ask", 20).output("out");`, null, { inputs });
  expect(nodes.out.outPerSecond).toBeGreaterThan(100);
});

test("the last flow counts the whole run's rows at every node", async () => {
  const flows = [];
  const body = `const kept = events.filter((e) => e.id < 30); count(kept).output("out");
    j.query("few", { id: t.int }, "Select id From events Where id < 3").output("few rows");`;
  const inputs = { events: range(5000, (ts) => ({ ts, id: ts % 100 })) };
  const { run, result } = observe(await compile(jobOf(PRELUDE + body)), {
    inputs,
    settings: { strategy: "serial", threads: 1, batchSize: 64 },
    onFlow: (flow) => flows.push(flow),
  });
  await result;
  const { nodes, isFinal } = flows.at(-1);
  const { topology } = run.describe();
  expect(isFinal).toBe(true);
  expect(nodes.map(({ id }) => id).sort()).toEqual(topology.nodes.map(({ id }) => id).sort());
  const rowsOf = (label) => {
    const { rowsIn, rowsOut, stateRows } = nodes.find(
      ({ id }) => id === topology.nodes.find((node) => node.label === label).id,
    );
    return [rowsIn, rowsOut, stateRows];
  };
  expect(["events", "filter", "count", "counts", "out", "Where id < 3", "few rows"].map(rowsOf)).toEqual([
    [null, 5000, null],
    [5000, 1500, null],
    [1500, 1500, null],
    [null, null, 30],
    [null, 1500, null],
    [5000, 150, null],
    [null, 150, null],
  ]);
});
