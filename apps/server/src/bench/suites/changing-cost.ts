import { FIXED_STRATEGIES, type Strategy } from "@millrace/shared";
import { formatCount } from "@millrace/shared/counts";
import { againstFinalists, finalistsOf, raceStrategies, SCREENING_NOTE } from "../best-fixed.ts";
import { above, sum, type Laps, type Section } from "../figures.ts";
import { ledgerWorkload } from "../ledger-workload.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { cut, generate, scaled, slice, type Course } from "../workload.ts";

const BATCH_SIZE = 2048;
/** In batches. The cheap and the costly stretch each take about as long as the other on a graph. */
const LENGTHS = { warmUp: 100, cheap: 300, costly: 8 };

async function* changingCost({ rounds, scale }: BenchOptions): AsyncIterable<Section> {
  const batchSize = scaled(BATCH_SIZE, scale);
  const cheapFrom = LENGTHS.warmUp * batchSize;
  const costlyFrom = cheapFrom + LENGTHS.cheap * batchSize;
  const end = costlyFrom + LENGTHS.costly * batchSize;
  const workload = { ...(await ledgerWorkload(10, scale, { workFrom: String(costlyFrom) })), batchSize, prelude: [] };
  const events = generate(workload, { events: end });
  const segments = [slice(events, cheapFrom, costlyFrom), slice(events, costlyFrom, end)];
  const warmUp = cut(slice(events, 0, cheapFrom), cheapFrom / 4);
  const course = { workload, warmUp, stages: [{ name: "cheap, then costly", segments }] };

  const finalists = finalistsOf(await wholeRuns(course, FIXED_STRATEGIES, 1));
  const laps = await wholeRuns(course, ["adaptive", ...finalists], Math.ceil(rounds / 3));
  const [cheap, costly] = segments.map((segment) => formatCount(segment.length));
  yield {
    title: "from no work to 10 µs an operation",
    notes: [
      `A round is a new run: ${cheap} events with no work, then ${costly} with work=${workload.params.work}.`,
      `Batches have ${formatCount(batchSize)} events. ${SCREENING_NOTE}`,
    ],
    figures: againstFinalists(laps, finalists, above(1)),
  };
}

/** The cost rises only once in a run, so here a round is a whole run. */
async function wholeRuns(course: Course, strategies: readonly Strategy[], count: number): Promise<Laps> {
  const runs: Laps[] = [];
  while (runs.length < count) runs.push(...(await raceStrategies(course, strategies)));
  return {
    stage: course.stages[0].name,
    events: runs.map((run) => sum(run.events)),
    timesMs: Object.fromEntries(strategies.map((name) => [name, runs.map((run) => sum(run.timesMs[name]))])),
  };
}

export const PARTS: readonly Part[] = [changingCost];
