import { GROWTH_SPAN_MS } from "@millrace/shared";
import type { GrowthPoint } from "../api/flow-types.ts";

const MAX_STEPS = 62;
const SHORTEST_STEP_MS = 500;
const RECENT_STEP_MS = 10_000;

/**
 * Keeps the first point of each step of time, and the newest. The step doubles as the run goes on, but stays short in
 * the last minute, over which growth is measured. A run that resumes from a snapshot goes back in time, and the points
 * that it is about to repeat are dropped.
 */
export function withPoint(points: readonly GrowthPoint[], newest: GrowthPoint): GrowthPoint[] {
  const doublings = Math.max(0, Math.ceil(Math.log2(newest.atMs / SHORTEST_STEP_MS / MAX_STEPS)));
  const recentFromMs = newest.atMs - GROWTH_SPAN_MS - 2 * RECENT_STEP_MS;
  const earlier = points.filter(({ atMs }) => atMs < newest.atMs);
  const kept = earlier.filter(({ atMs }, at) => {
    const opens = (stepMs: number): boolean => Math.floor(atMs / stepMs) > Math.floor(earlier[at - 1].atMs / stepMs);
    return at === 0 || opens(SHORTEST_STEP_MS * 2 ** doublings) || (atMs > recentFromMs && opens(RECENT_STEP_MS));
  });
  return [...kept, newest];
}
