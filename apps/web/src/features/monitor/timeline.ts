import type { RunSample } from "millrace/router";

/** The stretch of a run between two samples. The first has none before it. */
export interface Step {
  atMs: number;
  durationMs: number;
  sample: RunSample;
  before: RunSample | null;
}

/** Counts move in batches, so a rate over a shorter time than this says more about the cuts than about the job. */
const MIN_STEP_MS = 150;

export function toSteps(samples: readonly RunSample[]): Step[] {
  const kept: RunSample[] = [];
  for (const sample of samples) {
    const isEarly = sample.atMs - (kept.at(-1)?.atMs ?? 0) < MIN_STEP_MS;
    if (isEarly && sample === samples.at(-1)) kept.splice(-1, 1, sample);
    else if (!isEarly) kept.push(sample);
  }
  return kept.map((sample, index) => {
    const before = index > 0 ? kept[index - 1] : null;
    return { atMs: sample.atMs, durationMs: sample.atMs - (before?.atMs ?? 0), sample, before };
  });
}

/** How fast a count rose during a step, for one second. */
export function rateOf({ sample, before, durationMs }: Step, count: (sample: RunSample) => number): number {
  return durationMs > 0 ? ((count(sample) - (before ? count(before) : 0)) * 1000) / durationMs : 0;
}

const SECOND = 1000;
const TICK_INTERVALS_MS = [
  1,
  10,
  50,
  100,
  200,
  500,
  ...[1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600].map((s) => s * SECOND),
];

/** Round times from 0 up to `endMs`. */
export function timeTicks(endMs: number): number[] {
  const hourMs = 3600 * SECOND;
  const intervalMs = TICK_INTERVALS_MS.find((each) => endMs / each <= 8) ?? Math.ceil(endMs / 8 / hourMs) * hourMs;
  return Array.from({ length: Math.floor(endMs / intervalMs) + 1 }, (_, index) => index * intervalMs);
}
