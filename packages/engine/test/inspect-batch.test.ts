import { inspectBatch } from "@millrace/engine";
import { expect, test } from "vitest";
import { compile, jobOf, observe, range } from "./support/run-job.ts";

const compiled = await compile(
  jobOf(`
  const accounts = j.table("accounts", { key: { id: t.text }, columns: { cents: t.int.default(10) } });
  j.stream("in", { at: t.int, from: t.text, to: t.text, cents: t.int }, { time: "at" }).transact("move", { access: (op) => {
    const debit = op.modify(accounts, (e) => e.from, (row, e) => ((row.cents -= e.cents) < 0 ? abort("short") : e.cents));
    const credit = op.using({ debit }).modify(accounts, (e) => e.to, (row, _, c) => (row.cents += c.debit));
    return { debit, credit };
  } }).output("out");`),
);
const move = (at, from, to, cents) => ({ at, from, to, cents });
const MOVES = [move(1, "a", "b", 4), move(2, "b", "c", 50), move(3, "d", "b", 1)];

async function retain(events, settings, retainBytes = 1e6) {
  const { run, batches } = await observe(compiled, { inputs: { in: events }, settings, retainBytes }).result;
  return { batches, retained: run.retained, inspect: (id) => inspectBatch(compiled, {}, run.retained.serialize(id)) };
}

test("a small batch has the graph that was worked out on paper", async () => {
  const { inspect, batches } = await retain(MOVES, { strategy: "signal/op/eager", threads: 2 });
  const graph = inspect(1);
  expect(graph.transactions.map(({ ts, reason }) => [ts, reason])).toEqual([
    [1, null],
    [2, "short"],
    [3, null],
  ]);
  expect(graph.vertices.map(({ label, key, state, rank }) => `${label} ${JSON.parse(key)} ${state} ${rank}`)).toEqual([
    "debit a executed 0",
    "credit b executed 1",
    "debit b failed 2",
    "credit c aborted 3",
    "debit d executed 0",
    "credit b executed 3",
  ]);
  expect(graph.vertices[5]).toMatchObject({
    before: '{"cents":14}',
    after: '{"cents":15}',
    result: "15",
    location: { line: 5 },
  });
  const edges = graph.edges.map(({ kind, from, to }) => `${kind} ${from}>${to}`).sort();
  expect(edges).toEqual(["ld 0>1", "ld 2>3", "ld 4>5", "pd 0>1", "pd 2>3", "pd 4>5", "td 1>2", "td 2>5"]);
  expect(graph.criticalPath.slice(0, 3)).toEqual([0, 1, 2]);
  expect(graph.statistics).toMatchObject({
    operations: 6,
    dependencies: { td: 2, pd: 3, ld: 3 },
    criticalPath: 4,
    maxSpeedup: 1.5,
  });
  expect(graph.statistics.hottestKeys[0]).toMatchObject({
    table: "accounts",
    key: graph.vertices[1].key,
    operations: 3,
  });
  expect(batches[0].graph).toEqual(graph.statistics);
});

test("a later batch shows the rows of its time, whichever strategy ran it", async () => {
  const events = range(30, (at) => move(at, "abc"[at % 3], "abcd"[at % 4], at % 9));
  const graphs = [];
  for (const strategy of ["serial", "sstore", "tstream", "dfs/chain/lazy"]) {
    graphs.push((await retain(events, { strategy, threads: 2, batchSize: 4 })).inspect(2));
  }
  // The first four moves leave b with 10 + 1 − 1.
  expect(graphs[0].vertices[0]).toMatchObject({ label: "debit", before: '{"cents":10}', after: '{"cents":6}' });
  expect(graphs[0].vertices[1]).toMatchObject({ label: "credit", before: '{"cents":7}', after: '{"cents":11}' });
  for (const graph of graphs.slice(1)) expect(graph).toEqual(graphs[0]);
});

test("retention keeps the latest batches and stays within its memory", async () => {
  const events = range(20_000, (at) => move(at, `a${at}`, `b${at}`, 1));
  const { retained } = await retain(events, { strategy: "serial", threads: 1, batchSize: 100 }, 200_000);
  expect(retained.ids().at(-1)).toBe(200);
  const serialized = range(200, (index) => retained.serialize(index + 1)).filter((bytes) => bytes !== null);
  expect(serialized.length).toBe(retained.ids().length);
  expect(serialized.reduce((sum, bytes) => sum + bytes.length, 0)).toBeLessThanOrEqual(200_000);
  expect((await retain(MOVES, { threads: 1 }, 0)).retained.ids()).toEqual([]);
});
