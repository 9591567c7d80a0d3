import { formatCount } from "@millrace/shared/counts";
import { performance } from "node:perf_hooks";
import { compileJob, createReorderQueue } from "@millrace/engine";
import { DEFAULT_INVOCATION_SETTINGS, REORDER_QUEUES, type ReorderQueueName } from "@millrace/shared";
import { atLeast, figure, median, type Figure, type Section } from "../figures.ts";
import { inTurn, InvokeRun, scattered } from "../invocation/invoke-run.ts";
import { raceCallers, ratio, type Times } from "../invocation/scheme-race.ts";
import { SLEEPERS } from "../invocation/sleepers.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { scaled } from "../workload.ts";

const SIZES = [100, 1000, 5000, 10_000, 20_000];
const SHORTEST_MS = 10;
/** The calls mostly sleep, so a few rounds agree. */
const SPREADS = [
  { longestMs: 11, mostRounds: 3 },
  { longestMs: 800, mostRounds: 2 },
];
/** How many calls the replay takes to start in a millisecond. */
const CALLS_PER_MS = 200;

function callsOf(count: number, longestMs: number): { sleepMs: number; outlasts: number }[] {
  return scattered(count, SHORTEST_MS, longestMs).map((sleepMs, at) => ({
    sleepMs,
    outlasts: at === 0 ? count - 1 : 0,
  }));
}

async function wholeRuns(longestMs: number, { rounds, scale }: BenchOptions): Promise<Section> {
  const job = await compileJob({ source: SLEEPERS, fileName: "sleepers.ts" });
  const runs = [
    ...REORDER_QUEUES.map(
      (reorderQueue) => new InvokeRun(reorderQueue, job, "calls", { settings: { scheme: "opatsi", reorderQueue } }),
    ),
    new InvokeRun("no queue (atsi)", job, "calls", { settings: { scheme: "atsi" } }),
  ];
  const lap = (count: number, sleepMs: number, laps: number): Promise<Times> => {
    for (const { run } of runs) run.reconfigure({ maxInFlight: count, maxQueued: count });
    return raceCallers(runs, () => callsOf(count, sleepMs), { intervalMs: 0, rounds: laps, columns: ["sleepMs"] });
  };
  await lap(scaled(SIZES[2], scale), SHORTEST_MS, 2);
  const figures: Figure[] = [];
  for (const count of SIZES.map((size) => scaled(size, scale))) {
    const times = await lap(count, longestMs, rounds);
    const rates = (name: string): number[] => times[name].map((ms) => (1000 * count) / ms);
    figures.push(...runs.map(({ name }) => figure(`N = ${formatCount(count)}, ${name}`, "events/s", rates(name))));
  }
  await Promise.all(runs.map((run) => run.close()));
  return {
    title: `calls that sleep ${SHORTEST_MS} to ${longestMs} ms, the first finishing last`,
    notes: ["Whole runs under opatsi, with both bounds raised to N. The queue grows to N − 1."],
    figures,
  };
}

/** Puts results through a queue in the order in which they would come back. */
function replayMs(name: ReorderQueueName, results: readonly { number: number }[]): number {
  const startMs = performance.now();
  const queue = createReorderQueue(name);
  let next = 0;
  for (const result of results) {
    queue.enqueue(result);
    while (queue.dequeue(next)) next++;
  }
  if (next !== results.length) throw new Error(`The ${name} queue gave up ${next} of ${results.length} results`);
  return performance.now() - startMs;
}

function queuesAlone(longestMs: number, { rounds, scale }: BenchOptions): Section {
  const results = callsOf(scaled(SIZES[SIZES.length - 1], scale), longestMs)
    .map(({ sleepMs }, number) => ({ number, endMs: number === 0 ? Infinity : number / CALLS_PER_MS + sleepMs }))
    .sort((a, b) => a.endMs - b.endMs);
  const times: Times = Object.fromEntries(REORDER_QUEUES.map((name) => [name, []]));
  for (let warmUp = 0; warmUp < 20; warmUp++)
    for (const name of REORDER_QUEUES)
      replayMs(
        name,
        results.filter(({ number }) => number < 1000),
      );
  for (let round = 0; round < rounds; round++) {
    for (const name of inTurn(REORDER_QUEUES, round)) times[name].push(replayMs(name, results));
  }
  const { reorderQueue: chosen } = DEFAULT_INVOCATION_SETTINGS;
  const [rival] = REORDER_QUEUES.filter((name) => name !== chosen).sort((a, b) => median(times[a]) - median(times[b]));
  return {
    title: `the queues alone, ${formatCount(results.length)} results of calls of ${SHORTEST_MS} to ${longestMs} ms`,
    notes: ["Only enqueueing and dequeueing, in the order in which the results would come back."],
    figures: [
      ...REORDER_QUEUES.map((name) => figure(name, "ms", times[name])),
      ratio(`speed of the default, ${chosen} ÷ ${rival}`, times[rival], times[chosen], atLeast(1)),
    ],
  };
}

async function* bothSpreads({ rounds, scale }: BenchOptions): AsyncIterable<Section> {
  for (const spread of SPREADS) {
    const longestMs = SHORTEST_MS + scaled(spread.longestMs - SHORTEST_MS, scale);
    yield await wholeRuns(longestMs, { rounds: Math.min(rounds, spread.mostRounds), scale });
    yield queuesAlone(longestMs, { rounds, scale });
  }
}

export const PARTS: readonly Part[] = [bothSpreads];
