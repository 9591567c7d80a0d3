// The fastest of fifteen noisy figures owes part of its lead to luck. So all fixed choices are screened first, and
// only the best few are measured again, beside `adaptive`.
import { FIXED_STRATEGIES, type Strategy } from "@millrace/shared";
import { formatCount } from "@millrace/shared/counts";
import {
  atLeast,
  median,
  speedRatio,
  throughputs,
  type Figure,
  type Laps,
  type Section,
  type Target,
} from "./figures.ts";
import { LiveRun } from "./live-run.ts";
import { race } from "./race.ts";
import type { Course } from "./workload.ts";

const FINALISTS = 3;

export const SCREENING_NOTE = `The fixed choices are the best ${FINALISTS} of all ${FIXED_STRATEGIES.length} in an earlier screening.`;

export function raceStrategies(course: Course, strategies: readonly Strategy[]): Promise<Laps[]> {
  const contenders = strategies.map((strategy) => new LiveRun(course.workload, strategy));
  return race(course, contenders);
}

export function finalistsOf(screening: Laps): Strategy[] {
  return fastestFirst(screening, FIXED_STRATEGIES).slice(0, FINALISTS);
}

/** The throughput of `adaptive` and of the finalists, and its ratio to the fastest of them. */
export function againstFinalists(laps: Laps, finalists: readonly Strategy[], target: Target): Figure[] {
  const ranked = fastestFirst(laps, finalists);
  const timesMs = Object.fromEntries(["adaptive", ...ranked].map((name) => [name, laps.timesMs[name]]));
  return [...throughputs({ ...laps, timesMs }), speedRatio(laps, "adaptive", ranked[0], target)];
}

/** A section for each stage. The two courses have the same stages, and the first may be shorter. */
export async function againstBestFixed(title: string, screening: Course, final: Course): Promise<Section[]> {
  const finalists = (await raceStrategies(screening, FIXED_STRATEGIES)).map(finalistsOf);
  const stages = await raceStrategies(final, ["adaptive", ...new Set(finalists.flat())]);
  return stages.map((laps, at) => ({
    title: stages.length > 1 ? `${title}, ${laps.stage}` : title,
    notes: [roundsNote(final), SCREENING_NOTE],
    figures: againstFinalists(laps, finalists[at], atLeast(0.95)),
  }));
}

export function roundsNote({ workload, stages }: Course): string {
  const { work } = workload.params;
  const size = `A round is ${formatCount(stages[0].segments[0].length)} events`;
  return `${size} in batches of ${formatCount(workload.batchSize)}${Number(work) > 0 ? `, with work=${work}` : ""}.`;
}

/** Rounds may differ in their events, so each time counts relative to the others' in the same round. */
function fastestFirst({ events, timesMs }: Laps, strategies: readonly Strategy[]): Strategy[] {
  const typicalMs = events.map((_, round) => median(Object.values(timesMs).map((times) => times[round])));
  const slowness = (strategy: Strategy): number => median(timesMs[strategy].map((ms, round) => ms / typicalMs[round]));
  return strategies.toSorted((a, b) => slowness(a) - slowness(b));
}
