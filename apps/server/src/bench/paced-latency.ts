import { atMost, figure, quantile, type Figure } from "./figures.ts";
import { LiveRun } from "./live-run.ts";
import { finishAndCompare } from "./race.ts";
import type { Course } from "./workload.ts";

export const EVENTS_PER_SECOND = 100_000;

/** Feeds a run the course's first stage at a steady rate, and checks its results against those of `serial`. */
export async function pacedFigures(course: Course, paced: LiveRun, targetP99Ms: number): Promise<Figure[]> {
  const { workload, warmUp, stages } = course;
  const { segments } = stages[0];
  for (const segment of warmUp) await paced.latenciesMs(segment, EVENTS_PER_SECOND);
  const latencies: Float64Array[] = [];
  for (const segment of segments) latencies.push(await paced.latenciesMs(segment, EVENTS_PER_SECOND));

  const reference = new LiveRun(workload, "serial");
  for (const segment of [...warmUp, ...segments]) await reference.time(segment);
  await finishAndCompare([reference, paced]);

  const inEachRound = (share: number): number[] => latencies.map((round) => quantile(round, share));
  const all = latencies.flatMap((round) => [...round]);
  return [
    figure("p50 of a round", "ms", inEachRound(0.5)),
    figure("p99 of a round", "ms", inEachRound(0.99)),
    figure("worst of a round", "ms", inEachRound(1)),
    figure("p99 of all events", "ms", [quantile(all, 0.99)], atMost(targetP99Ms)),
  ];
}
