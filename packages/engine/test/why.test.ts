import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compileJob, describeAbort, explain, startRun } from "@millrace/engine";
import { describe, expect, test, vi } from "vitest";
import { scratchFolder } from "./support/crash-job.ts";
import { compile, eventsInput, jobOf, liveInput, range } from "./support/run-job.ts";

const pathOf = (relative) => fileURLToPath(new URL(`../../../${relative}`, import.meta.url));

/** Runs a job, and gives what is left of it. `keeps` says which batches count as retained. */
async function runAndKeep(compiled, params, inputs, settings, options = {}) {
  const aborts = [];
  let mark;
  const onTransacted = (batch) => {
    for (let at = 0; at < batch.aborts.length; at++) aborts.push(describeAbort(batch, at));
    mark = { batch: batch.id, transactions: batch.transactions };
  };
  const abortsWanted = () => Infinity;
  const run = startRun(compiled, {
    ...options,
    params,
    inputs,
    settings,
    retainBytes: 2 ** 28,
    onTransacted,
    abortsWanted,
  });
  await run.finished;
  const ask = (question, { keeps = () => true, replay = { inputs }, ...rest } = {}) => {
    const readBatch = async (id) => (keeps(id) && run.retained.serialize(id)) || `Batch ${id} is gone`;
    return explain(compiled, params, question, { readBatch, replay, ...rest });
  };
  return { aborts, mark, ask };
}
const about = ({ id, ts, batch }) => ({ id, ts, batch });
const NONE = { keeps: () => false };

describe("the fleet on real flights", async () => {
  const path = pathOf("node_modules/vega-datasets/data/flights-20k.json");
  const fleet = await compileJob({ path: pathOf("examples/fleet/job.ts") });
  const inputs = { flights: { kind: "file", path } };
  const { aborts, ask } = await runAndKeep(fleet, { aircraft: "3" }, inputs, { strategy: "serial", batchSize: 500 });

  const stranded = [];
  const [parked, lastOut] = [new Map(), new Map()];
  const flights = JSON.parse(readFileSync(path, "utf8"))
    .map(({ date, origin, destination }) => ({ ts: Date.parse(`${date} UTC`), origin, destination }))
    .sort((a, b) => a.ts - b.ts);
  flights.forEach((flight, at) => {
    const left = (parked.get(flight.origin) ?? 3) - 1;
    if (left < 0) return void stranded.push({ flight, at, taker: lastOut.get(flight.origin) });
    parked.set(flight.origin, left).set(flight.destination, (parked.get(flight.destination) ?? 3) + 1);
    if (left === 0) lastOut.set(flight.origin, { flight, at });
  });
  const flightOf = ({ ts, event }) => ({
    ts,
    origin: JSON.parse(event).origin,
    destination: JSON.parse(event).destination,
  });
  const byWait = [...stranded.keys()].sort(
    (a, b) => stranded[b].at - stranded[b].taker.at - (stranded[a].at - stranded[a].taker.at),
  );

  test("the aborts are the flights that a simulation strands", () => {
    expect(aborts.map(flightOf)).toEqual(stranded.map(({ flight }) => flight));
    expect(stranded[byWait[0]].at - stranded[byWait[0]].taker.at).toBeGreaterThan(5000);
  });

  test.each([
    ["retained", {}],
    ["replay", NONE],
  ])("an aborted flight leads to the one that took the last aircraft: %s", async (foundIn, evidence) => {
    for (const at of [byWait[0], byWait[byWait.length >> 1], byWait.at(-1)]) {
      const { flight, taker } = stranded[at];
      const answer = await ask(about(aborts[at]), evidence);
      expect(answer).toMatchObject({ foundIn, gap: null, transaction: { committed: false, reason: "no aircraft" } });
      expect(answer.transaction.operations).toMatchObject([
        { label: "depart", state: "failed", before: '{"aircraft":0}', location: { line: 22 } },
        { label: "arrive", state: "unreached" },
      ]);
      const [{ key, writes }] = answer.rows;
      expect([key, writes.map(flightOf)]).toEqual([`"${flight.origin}"`, [taker.flight]]);
      expect(writes[0]).toMatchObject({ before: '{"aircraft":1}', after: '{"aircraft":0}', operation: "depart" });
      const next = await ask(about(writes[0]), evidence);
      expect([next.transaction.committed, flightOf(next.transaction)]).toEqual([true, taker.flight]);
    }
  });

  test("says so when the writer can't be known", async () => {
    const abort = aborts[byWait[0]];
    const keeps = (id) => id === abort.batch;
    const unknown = { transaction: { reason: "no aircraft" }, rows: [{ writes: [], end: "unknown" }] };
    const gap = `Batch ${abort.batch - 1} is gone. The run can't be replayed from its start: it is live.`;
    expect(await ask(about(abort), { keeps, replay: "it is live" })).toMatchObject({ ...unknown, gap });
    const slow = await ask(about(abort), { keeps, replayLimitMs: 0 });
    expect(slow).toMatchObject({ ...unknown, gap: expect.stringContaining("did not get that far") });
    const other = await ask(about(abort), { keeps, replay: { inputs: { flights: { kind: "generator" } } } });
    expect(other).toMatchObject({ ...unknown, gap: expect.stringContaining("doesn't lead to this transaction") });
  });
});

const stock = await compile(
  jobOf(`
  const bins = j.table("bins", { key: { site: t.text, id: t.bigint }, columns: { count: t.int.default(2), until: t.timestamp.default(0) }, expires: "until" });
  const moves = j.stream("in", { at: t.int, kind: t.int, site: t.text, id: t.bigint, by: t.int }, { time: "at" });
  const key = ({ site, id }) => ({ site, id });
  moves.filter((e) => e.kind < 8).flatMap({ kind: t.int, site: t.text, id: t.bigint, by: t.int }, (e) => (e.kind === 0 ? [{ ...e }, { ...e }] : [{ ...e }])).transact("change", { access: (op) => ({
    add: op.when((e) => e.kind < 6).modify(bins, key, (row, e, c) => { row.until = c.time + 25; return (row.count += e.by) < 0 ? abort("short") : 0; }),
    look: op.when((e) => e.kind === 6).modify(bins, key, (row, _, c) => (c.exists ? row.count : abort("none"))),
    drop: op.when((e) => e.kind === 7).delete(bins, key),
  }) }).output("changed");
  moves.filter((e) => e.kind >= 8).transact("audit", { access: (op) => ({
    past: op.window(bins, key, "40ms", (versions) => abort("saw " + versions.map((version) => version.time).join())),
  }) }).output("audited");`),
);

test.each([1, 2])(
  "answers agree with the feed of changes, through expiries, deletes and windows: seed %i",
  async (seed) => {
    let state = seed;
    const draw = (below) => (state = (state * 48271) % 2147483647) % below;
    const events = range(4300, (at) => {
      const [site, id] = [['a,"', "[b]"][draw(2)], 2n ** 60n + BigInt(draw(12))];
      return { at: at >> 1, kind: draw(9), site, id, by: draw(6) - 3 };
    });
    const changes = [];
    const settings = { strategy: seed % 2 ? "serial" : "signal/op/eager", threads: 1, batchSize: 97 };
    const onChange = (change) => changes.push(change);
    const { aborts, mark, ask } = await runAndKeep(stock, {}, { in: eventsInput(events) }, settings, { onChange });
    const keyOf = ({ key: [site, id] }) => `[${JSON.stringify(site)},${id}]`;
    const real = changes.filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
    const countOf = (row) => (row === null ? null : JSON.parse(row).count);
    let expiries = 0;

    for (const evidence of [{}, NONE]) {
      for (const key of [...new Set(real.map(keyOf))].slice(0, 2)) {
        const [{ writes, end }] = (await ask({ table: "bins", key, ...mark }, evidence)).rows;
        const expected = real
          .filter((change) => keyOf(change) === key)
          .slice(-10)
          .reverse();
        expect([end, writes.map(({ ts, before, after }) => [ts, countOf(before), countOf(after)])]).toEqual([
          "limit",
          expected.map(({ ts, before, after }) => [ts, before?.count ?? null, after?.count ?? null]),
        ]);
        for (const write of writes.filter(({ operation }) => operation === "expire").slice(0, 1)) {
          expect((await ask(about(write), evidence)).transaction).toMatchObject({ id: write.id, committed: true });
          expiries++;
        }
      }
    }
    expect(expiries).toBeGreaterThan(0);

    const pick = (name) => {
      const own = aborts.filter(({ operator }) => operator === name);
      return own[draw(own.length)];
    };
    for (const abort of ["audit", "change", "change"].map(pick)) {
      const { transaction, rows } = await ask(about(abort));
      expect(transaction).toMatchObject({ id: abort.id, reason: abort.reason, event: abort.event });
      const [{ writes }] = rows;
      if (abort.operator === "audit") expect(`saw ${writes.map(({ ts }) => ts).reverse()}`).toBe(abort.reason);
      else expect(writes[0]?.after ?? null).toBe(transaction.operations.find(({ state }) => state === "failed").before);
      const withoutBatches = rows.map((row) => ({
        ...row,
        writes: row.writes.map((write) => ({ ...write, batch: null })),
      }));
      expect((await ask(about(abort), NONE)).rows).toEqual(withoutBatches);
    }
  },
);

test("a running job's log answers for what came after its older snapshot, and is left as it was", async () => {
  const [live, folder] = [liveInput(), scratchFolder()];
  const dataDir = join(folder, "state");
  const aborts = [];
  const onTransacted = (batch) => aborts.push(...range(batch.aborts.length, (at) => describeAbort(batch, at)));
  const run = startRun(stock, { inputs: { in: live.input }, dataDir, onTransacted, abortsWanted: () => Infinity });
  const change = (at, id, by) => ({ at, kind: 1, site: "s", id, by });
  const tick = (at) => change(at, 9n, 1);
  let sent = 0;
  for (const events of [[change(1, 1n, -2)], [change(3, 2n, -2)], [change(5, 1n, -1), change(6, 2n, -1)]]) {
    if (sent > 0) await run.snapshot();
    live.send(...events, tick(events.at(-1).at + 1));
    sent += events.length + 1;
    await vi.waitFor(
      () => expect(run.totals().committed + run.totals().aborted).toBeGreaterThanOrEqual(sent - 1),
      60_000,
    );
  }
  const ask = (abort) => {
    const log = {
      dataDir,
      copy: join(folder, abort.id.replace(":", "")),
      options: { inputs: { in: eventsInput([]) } },
    };
    return explain(stock, {}, about(abort), { readBatch: async () => "It is gone", replay: "it is live", log });
  };
  expect(await ask(aborts[1])).toMatchObject({ foundIn: "log", gap: null, rows: [{ writes: [{ ts: 3 }] }] });
  expect(await ask(aborts[0])).toMatchObject({
    transaction: { ts: 5, reason: "short" },
    rows: [{ writes: [], end: "unknown" }],
    gap: expect.stringContaining("log doesn't go back that far"),
  });
  live.end();
  expect(await run.finished).toMatchObject({ events: sent, aborted: 2 });
});
