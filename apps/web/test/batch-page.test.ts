import { StepKind, VertexState } from "@millrace/shared";
import { expect, test } from "vitest";
import { explainChoice } from "../src/features/batch/explain-choice.ts";
import { describeSpeedup, explainLimits } from "../src/features/batch/explain-limits.ts";
import { readView, writeView } from "../src/features/batch/graph/part-query.ts";
import { coverageOf } from "../src/features/batch/replay/lane-coverage.ts";
import { findLandmark, Playback, stopsOf } from "../src/features/batch/replay/playback.ts";

/** 10,000 operations in 100 ms on two threads, unless told otherwise. */
function figuresOf({ timeMs = {}, criticalPath = 10, onKey = 1, operations = 10_000, ...record }) {
  const parts = { useful: 94, construction: 2, exploration: 2, abort: 2, ...timeMs };
  const durationMs = parts.useful + parts.construction + parts.exploration + parts.abort;
  return {
    record: { strategy: "bfs/op/lazy", threads: 2, aborted: 30, redone: 700, timeMs: parts, durationMs, ...record },
    statistics: { operations, criticalPath, maxSpeedup: operations / criticalPath },
    criticalKey: { table: "pots", key: '"fees"', operations: onKey },
    threads: 2,
  };
}

const SERIAL = { strategy: "serial", threads: 1 };
const only = (useful: number) => ({ useful, construction: 0, exploration: 0, abort: 0 });

test.each([
  [{}, [], ""],
  [
    { criticalPath: 8000, onKey: 7000, timeMs: { useful: 50, exploration: 46 } },
    ["A hot key", "Waiting"],
    "7,000 of the 8,000 operations that must run one after another are on pots[fees]. No number of threads can gain more than 1.25×",
  ],
  [{ criticalPath: 5000, onKey: 9 }, ["The critical path"], "5,000 of the 10,000 operations"],
  [
    { timeMs: { useful: 36, abort: 40, construction: 22 } },
    ["Aborts", "Construction"],
    "40% of the time: 30 transactions aborted, and 700 operations ran again",
  ],
  [
    { timeMs: { useful: 1, construction: 3, exploration: 0.5, abort: 0 } },
    ["Cheap functions", "Construction"],
    "took 0.2 µs with its commit, and scheduling it 0.7 µs",
  ],
  [{ ...SERIAL, timeMs: only(2) }, ["Cheap functions"], "0.2 µs with its commit, too little to repay a graph"],
  [{ ...SERIAL, timeMs: only(100) }, ["Threads"], "allows 1,000×"],
  [{ operations: 40, criticalPath: 2, timeMs: only(0.5) }, ["A small batch"], "40 operations took 500 µs"],
])("the limits of %j are %j", (changes, titles, words) => {
  const limits = explainLimits(figuresOf(changes));
  expect(limits.map(({ title }) => title)).toEqual(titles);
  expect(limits[0]?.text ?? "").toContain(words);
});

test("the choice and the speed-up are told from the batch's figures", () => {
  expect(describeSpeedup(figuresOf({}))).toBe(
    "On average 1.88 of 2 threads did useful work. The graph allows up to 1,000×.",
  );
  const inputs = { operationCostUs: 0.25, abortRatio: 0.1, maxSpeedup: null };
  expect(explainChoice({ strategy: "serial", decision: { inputs, trial: true, reason: "Trying it" } })).toMatch(
    /trials.* Trying it\. .*0\.25 µs an operation and 10% of transactions aborting\.$/,
  );
});

test("a view survives the URL beside other settings, and nonsense there gives the default", () => {
  const focus = { kind: "key" as const, table: "a&b", key: '"9007199254740993 <i>"' };
  const view = { focus, from: 20, count: 25, whole: true, expanded: [0, 7], selected: 0 };
  const query = writeView(new URLSearchParams("replay=serial@1&transaction=3"), view);
  expect([readView(new URLSearchParams(query.toString())), query.get("replay")]).toEqual([view, "serial@1"]);
  expect(readView(new URLSearchParams('table=t&key="&from=-2&count=0&expand=x&vertex=1.5'))).toEqual(
    readView(new URLSearchParams()),
  );
});

test("playback stops at every step, also at those that ended at once", () => {
  const { ready, executed, aborted, blocked } = VertexState;
  const trace = {
    strategy: "bfs/op/eager",
    threads: 2,
    durationUs: 8,
    vertices: { state: [ready, blocked, ready], transaction: [0, 1, 0] },
    steps: {
      kind: [StepKind.executed, StepKind.executed, StepKind.failed, StepKind.abort, StepKind.redone],
      vertex: [0, 1, 2, 2, 1],
      thread: [0, 1, 0, 0, 0],
      startUs: [1, 2, 2, 4, 4],
      endUs: [2, 4, 4, 4, 6],
      changesEnd: [2, 3, 4, 6, 7],
    },
    changes: { vertex: [0, 1, 1, 2, 0, 1, 1], state: [executed, ready, executed, aborted, aborted, ready, executed] },
  };
  const playback = new Playback(trace);
  const doneAt = (shown: Set<number> | null) =>
    [...stopsOf([playback], shown)].map((atUs) => playback.frameAt(atUs).done);
  expect([doneAt(null), doneAt(new Set([0]))]).toEqual([
    [0, 1, 2, 3, 4, 5, 5],
    [0, 1, 4, 5],
  ]);
  const rollback = findLandmark([playback], "rollbacks", 0, 1)!;
  expect([...playback.frameAt(rollback.timeUs).states]).toEqual([aborted, ready, aborted]);
  expect(findLandmark([playback], "aborts", rollback.timeUs, 1)).toBeUndefined();
  expect(findLandmark([playback], "aborts", 8, -1)).toEqual(rollback);

  const lanes = coverageOf(trace, 8, 2).map(({ construction, useful, abort }) => [
    ...construction,
    ...useful,
    ...abort,
  ]);
  expect(lanes).toEqual([
    [0.25, 0, 0.25, 0.5, 0.5, 0.5],
    [0, 0, 0.5, 0, 0, 0],
  ]);
});
