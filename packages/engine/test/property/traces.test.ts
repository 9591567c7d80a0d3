// MILLRACE_PROPERTY_RUNS sets the number of jobs and MILLRACE_SEED the seed.
import { deepStrictEqual, ok } from "node:assert";
import { InspectedBatch } from "@millrace/engine";
import { FIXED_STRATEGIES, GRAPH_STRATEGIES, StepKind, VertexState } from "@millrace/shared";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../support/run-job.ts";
import { feeds, inputsOf, jobs } from "./arbitraries.ts";
import { runEngine } from "./compare.ts";
import { sourceOf } from "./job-source.ts";

const RUNS = Number(process.env.MILLRACE_PROPERTY_RUNS ?? 14);
const SEED = Number(process.env.MILLRACE_SEED ?? 1);
const { blocked, ready, executed, aborted } = VertexState;
const RUNS_OF_A_VERTEX = [StepKind.executed, StepKind.failed, StepKind.redone, StepKind.failedOnRedo];

/** Plays a trace, and checks each step against the graph. Returns the features that it met. */
function checkTrace({ vertices, edges, transactions }, { steps, changes, ...trace }) {
  const met = new Set();
  const state = [...trace.vertices.state];
  const parentsOf = vertices.map(({ id }) => edges.filter(({ to, kind }) => to === id && kind !== "ld"));
  /** When each vertex was first dealt with, by a run of its own or by its transaction's abort. */
  const reachedUs = [];
  const lastRun = [];
  const laneEndUs = [];
  steps.kind.forEach((kind, at) => {
    const [id, thread, startUs, endUs] = [steps.vertex[at], steps.thread[at], steps.startUs[at], steps.endUs[at]];
    ok(thread < trace.threads && startUs <= endUs && endUs <= trace.durationUs, `step ${at} lies in the replay`);
    ok(startUs >= (laneEndUs[thread] ?? 0), `step ${at} follows the one before on its thread`);
    laneEndUs[thread] = endUs;
    if (kind === StepKind.restart) reachedUs.length = 0;
    if (RUNS_OF_A_VERTEX.includes(kind) && reachedUs[id] === undefined) {
      for (const { from } of parentsOf[id]) ok(reachedUs[from] <= startUs, `${id} ran before its parent ${from}`);
    }
    if (kind < StepKind.abort) reachedUs[id] ??= endUs;
    if (RUNS_OF_A_VERTEX.includes(kind)) lastRun[id] = { startUs, endUs };
    for (let change = steps.changesEnd[at - 1] ?? 0; change < steps.changesEnd[at]; change++) {
      const [vertex, next] = [changes.vertex[change], changes.state[change]];
      if (kind === StepKind.abort && state[vertex] === executed && next <= ready) met.add("rollback");
      state[vertex] = next;
    }
    if (kind === StepKind.abort) {
      for (const vertex of vertices.filter(({ transaction }) => transaction === vertices[id].transaction)) {
        reachedUs[vertex.id] ??= endUs;
        deepStrictEqual(state[vertex.id], aborted);
      }
    }
    const isEarly = (id) => state[id] === ready && parentsOf[id].some(({ from }) => state[from] <= ready);
    ok(!changes.vertex.slice(steps.changesEnd[at - 1] ?? 0, steps.changesEnd[at]).some(isEarly), "ready too early");
    if (kind === StepKind.restart) met.add("restart");
    if (thread > 0) met.add("worker");
  });
  ok(!state.includes(blocked));
  deepStrictEqual(
    state,
    vertices.map(({ transaction }) => (transactions[transaction].committed ? executed : aborted)),
  );
  // The runs that count must have had the results and versions that count.
  for (const { from, to, kind } of edges) {
    const [parent, child] = [vertices[from], vertices[to]];
    const isRead = kind === "pd" || (kind === "td" && parent.key === child.key && parent.before !== parent.after);
    if (!isRead || parent.state !== "executed" || child.state !== "executed") continue;
    ok(lastRun[from].endUs <= lastRun[to].startUs, `${to} was not redone after ${from}`);
  }
  ok(trace.isFaithful);
  return met;
}

function outcomeOf({ result: { committed, aborted, duplicates, errors, outputs }, tables }) {
  const rowsOf = (table) =>
    Array.from({ length: table.end }, (_, row) => table.exists(row) && [table.keyOf(row), table.valuesOf(row)]);
  return {
    counts: { committed, aborted, duplicates, errors },
    outputs: outputs.map(({ length, columns }) => columns.map((column) => Array.from(column.slice(0, length)))),
    rows: tables.map((table) => rowsOf(table).filter(Boolean)),
  };
}

test(
  "a replay under any strategy respects the graph and ends as serial does",
  { timeout: 300_000 + RUNS * 3000 },
  async () => {
    const met = new Set();
    let turn = 0;
    const property = fc.asyncProperty(jobs, feeds, fc.nat(), async (job, feed, shakeSeed) => {
      const compiled = await compile(sourceOf(job));
      const schedule = { rotation: [{ strategy: "serial", batchSize: 24 }], threads: 1, retainBytes: 1e7 };
      const { run, batches } = await runEngine(compiled, inputsOf(job, feed), 1000, schedule);
      const record = batches.toSorted((a, b) => a.transactions - b.transactions).at(-1);
      if (!record) return;
      const inspected = new InspectedBatch(compiled, {}, run.retained.serialize(record.id));
      const graph = inspected.whole();
      const serial = outcomeOf(await inspected.replay({ strategy: "serial", threads: 1, maxExecutions: 1 }));
      expect(serial.counts).toMatchObject({ committed: record.committed, aborted: record.aborted });
      expect(inspected.summary.errors.total).toBe(serial.counts.errors);
      // Threads are slow to start, so the strategies take turns at having several.
      const threaded = FIXED_STRATEGIES[1 + (turn++ % (FIXED_STRATEGIES.length - 1))];
      for (const strategy of FIXED_STRATEGIES) {
        const threads = strategy === threaded ? 2 + (shakeSeed % 2) : 1;
        const options = {
          strategy,
          threads,
          maxExecutions: strategy === threaded ? 2 : 1,
          ...(threads > 1 && { shakeSeed }),
        };
        const replay = await inspected.replay(options);
        for (const feature of checkTrace(graph, replay.trace)) met.add(feature).add(`${feature} under ${strategy}`);
        deepStrictEqual(outcomeOf(replay), serial);
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, unbiased: true, endOnFailure: true });
    const rollbacks = GRAPH_STRATEGIES.filter((name) => name.endsWith("lazy")).map((name) => `rollback under ${name}`);
    const wanted = ["worker", "restart under tstream", "rollback under bfs/op/eager", ...rollbacks];
    expect(wanted.filter((feature) => !met.has(feature))).toEqual([]);
  },
);
