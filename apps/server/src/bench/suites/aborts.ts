import type { Rows } from "@millrace/engine";
import { formatCount } from "@millrace/shared/counts";
import { raceStrategies, roundsNote } from "../best-fixed.ts";
import { above, figure, quantile, speedRatio, throughputs, type Figure, type Section } from "../figures.ts";
import { costName, dynamicCourse, ledgerWorkload, startingAt } from "../ledger-workload.ts";
import { LiveRun } from "../live-run.ts";
import { finishAndCompare } from "../race.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { cut, generate, scaled, WARM_UP_ROUNDS, type Course, type Workload } from "../workload.ts";

const BASELINES = ["tstream", "sstore"] as const;
const STRATEGIES = ["adaptive", ...BASELINES] as const;
const ABORT_PERCENTS = [20, 40, 60];
const BATCHES_PER_ROUND = 1;
/** About half of what one thread can do at 10 µs an operation. */
const PACED_EVENTS_PER_SECOND = 15_000;
const PACED_SEGMENT_SIZE = 5000;

function risingAborts(workload: Workload, rounds: number): Course {
  const size = workload.batchSize * BATCHES_PER_ROUND;
  const eventsAt = (percent: number, count: number): Rows =>
    generate(workload, { events: count * size, seed: percent + count, settings: { aborts: String(percent / 100) } });
  const warmUp = eventsAt(ABORT_PERCENTS[0], WARM_UP_ROUNDS);
  const stages = ABORT_PERCENTS.map((percent, at) => ({
    name: `${percent}% of transfers abort`,
    segments: cut(startingAt(eventsAt(percent, rounds), warmUp.length + at * rounds * size), size),
  }));
  return { workload, warmUp: cut(warmUp, size), stages };
}

function throughputWith(params: Workload["params"], suffix: string): Part {
  return async function* ({ rounds, scale }) {
    const course = risingAborts(await ledgerWorkload(10, scale, params), rounds);
    for (const laps of await raceStrategies(course, STRATEGIES)) {
      yield {
        title: `${costName(10)}, ${laps.stage}${suffix}`,
        notes: [roundsNote(course), "The MorphStream paper reports 2.2× to 3.4× on 24 cores."],
        figures: [...throughputs(laps), ...BASELINES.map((name) => speedRatio(laps, "adaptive", name, above(1)))],
      };
    }
  };
}

async function* latencyByPhase({ scale }: BenchOptions): AsyncIterable<Section> {
  const { workload, warmUp, stages } = dynamicCourse(
    await ledgerWorkload(10, scale),
    scaled(PACED_SEGMENT_SIZE, scale),
    1,
  );
  const runs = STRATEGIES.map((strategy) => new LiveRun(workload, strategy));
  for (const segment of warmUp) for (const run of runs) await run.time(segment);

  const figures: Figure[] = [];
  for (const { name, segments } of stages) {
    const latencies = runs.map((): number[] => []);
    for (const segment of segments) {
      for (const [at, run] of runs.entries())
        latencies[at].push(...(await run.latenciesMs(segment, PACED_EVENTS_PER_SECOND)));
    }
    figures.push(...runs.map((run, at) => figure(`${name}, ${run.name}`, "ms", [quantile(latencies[at], 0.99)])));
  }
  await finishAndCompare(runs);
  yield {
    title: `p99 latency in each phase, ${costName(10)}, ${formatCount(PACED_EVENTS_PER_SECOND)} events/s`,
    notes: [
      "Open loop: from when an event was due to when its result left. Each step of a phase starts with no backlog.",
    ],
    figures,
  };
}

export const PARTS: readonly Part[] = [
  throughputWith({}, ""),
  throughputWith({ fee: "1" }, ", and every transfer credits one fee account"),
  latencyByPhase,
];
