import type { HistoryPoint, Shares } from "millrace/router";
import type { TimeRange } from "../../../common/chart/plot-data.ts";

/** A choice holds through a shorter time than this in which it was not seen. */
const BRIDGED_MS = 1000;

/** The largest first. */
export function totalShares(all: readonly (Shares | undefined)[]): [choice: string, share: number][] {
  const totals = new Map<string, number>();
  for (const [choice, share] of all.flatMap((shares) => Object.entries(shares ?? {})))
    totals.set(choice, (totals.get(choice) ?? 0) + share);
  return [...totals].sort(([, a], [, b]) => b - a);
}

/** Joins neighbouring points in which the same choice had the largest share. */
export function stretchesOf(
  points: readonly HistoryPoint[],
  of: (point: HistoryPoint) => Shares | undefined,
): (TimeRange & { choice: string })[] {
  const stretches: (TimeRange & { choice: string })[] = [];
  for (const point of points) {
    const choice = totalShares([of(point)]).at(0)?.[0];
    if (choice === undefined) continue;
    const last = stretches.at(-1);
    const follows = last !== undefined && point.fromAt - last.toAt <= BRIDGED_MS;
    if (follows && last.choice === choice) last.toAt = point.toAt;
    else stretches.push({ choice, fromAt: follows ? last.toAt : point.fromAt, toAt: point.toAt });
  }
  return stretches;
}
