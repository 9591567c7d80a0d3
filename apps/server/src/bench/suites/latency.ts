import { atMost, figure, quantile, type Section } from "../figures.ts";
import { formatCount } from "../format.ts";
import { costName, ledgerWorkload } from "../ledger-workload.ts";
import { LiveRun } from "../live-run.ts";
import { finishAndCompare } from "../race.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { steadyCourse } from "../workload.ts";

const EVENTS_PER_SECOND = 100_000;
const BATCHES_PER_ROUND = 8;

async function* pacedLatency({ rounds, scale }: BenchOptions): AsyncIterable<Section> {
  const { workload, warmUp, stages } = steadyCourse(await ledgerWorkload(0, scale), BATCHES_PER_ROUND, rounds);
  const { segments } = stages[0];
  const paced = new LiveRun(workload, "adaptive");
  for (const segment of warmUp) await paced.latenciesMs(segment, EVENTS_PER_SECOND);
  const latencies: Float64Array[] = [];
  for (const segment of segments) latencies.push(await paced.latenciesMs(segment, EVENTS_PER_SECOND));

  const reference = new LiveRun(workload, "serial");
  for (const segment of [...warmUp, ...segments]) await reference.time(segment);
  await finishAndCompare([reference, paced]);

  const inEachRound = (share: number): number[] => latencies.map((round) => quantile(round, share));
  const all = latencies.flatMap((round) => [...round]);
  yield {
    title: `adaptive, ${costName(0)}, ${formatCount(EVENTS_PER_SECOND)} events/s`,
    notes: [
      `A round is ${formatCount(segments[0].length)} events.`,
      "Open loop: from when an event was due to when its result left, with the wait for the feeder's 1 ms timer.",
    ],
    figures: [
      figure("p50 of a round", "ms", inEachRound(0.5)),
      figure("p99 of a round", "ms", inEachRound(0.99)),
      figure("worst of a round", "ms", inEachRound(1)),
      figure("p99 of all events", "ms", [quantile(all, 0.99)], atMost(10)),
    ],
  };
}

export const PARTS: readonly Part[] = [pacedLatency];
