import type { TimeRange } from "../../../common/chart/plot-data.ts";
import type { Timeline } from "./use-history.ts";
import { viewAround } from "./view.ts";

export function middleOf({ fromAt, toAt }: TimeRange): number {
  return (fromAt + toAt) / 2;
}

/** How far along the range a moment lies, from 0 to 100. */
export function percentAlong({ fromAt, toAt }: TimeRange, at: number): number {
  return 100 * Math.max(0, Math.min(1, (at - fromAt) / (toAt - fromAt)));
}

/** Around the cursor, if it is on a chart. */
export function zoom({ range, extent, cursor, show }: Timeline, factor: number): void {
  show(viewAround(cursor.at ?? middleOf(range), (range.toAt - range.fromAt) * factor, extent));
}

/** By half of what is shown. */
export function pan({ range, extent, cursor, show }: Timeline, direction: 1 | -1): void {
  const lengthMs = range.toAt - range.fromAt;
  cursor.moveTo(null);
  show(viewAround(middleOf(range) + (direction * lengthMs) / 2, lengthMs, extent));
}

export function openPointed({ cursor, points, openBatch }: Timeline): void {
  const slowest = (cursor.pointIn(points) ?? points.at(-1))?.batches?.slowest;
  if (slowest) openBatch(slowest.id);
}

function stepCursor({ cursor, points }: Timeline, steps: number): void {
  const pointed = cursor.pointIn(points);
  const index = (pointed ? points.indexOf(pointed) : points.length - 1) + steps;
  const point = points.at(Math.max(0, Math.min(points.length - 1, index)));
  if (point) cursor.moveTo(middleOf(point));
}

/** What a key does on a chart, if anything. */
export function moveFor(key: string, withShift: boolean): ((timeline: Timeline) => void) | undefined {
  const moves: Record<string, (timeline: Timeline) => void> = {
    ArrowLeft: (timeline) => (withShift ? pan : stepCursor)(timeline, -1),
    ArrowRight: (timeline) => (withShift ? pan : stepCursor)(timeline, 1),
    Home: (timeline) => stepCursor(timeline, -Infinity),
    End: (timeline) => stepCursor(timeline, Infinity),
    "+": (timeline) => zoom(timeline, 1 / 2),
    "=": (timeline) => zoom(timeline, 1 / 2),
    "-": (timeline) => zoom(timeline, 2),
    "0": ({ show }) => show(null),
    Enter: openPointed,
  };
  return moves[key];
}
