import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Points } from "./points.ts";

/** By hour and site, the temperature's count, mean and maximum. */
export type Hourly = Map<string, [count: number, mean: number, max: number]>;

/** Something that keeps time series. */
export interface Store {
  /** Resolves once all the points are durable, and a query would see them. */
  ingest(points: Points): Promise<void>;
  /** Gives the bytes on disk that hold the points then. */
  compact(): Promise<number>;
  hourly(endMs: number): Promise<Hourly>;
  close(): Promise<void>;
}

/** A file that goes meanwhile counts as empty. */
export function filesIn(folder: string): { path: string; sizeBytes: number }[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory()
      ? filesIn(path)
      : { path, sizeBytes: statSync(path, { throwIfNoEntry: false })?.size ?? 0 };
  });
}

export function checkAgreement(ours: Hourly, theirs: Hourly, points: number): void {
  let counted = 0;
  for (const key of new Set([...ours.keys(), ...theirs.keys()])) {
    const [a, b] = [ours.get(key), theirs.get(key)];
    // The order of a sum changes its last digits.
    if (!a || !b || a[0] !== b[0] || a[2] !== b[2] || !(Math.abs(a[1] - b[1]) < 1e-9))
      throw new Error(`Millrace and InfluxDB disagree on ${key}: ${a} against ${b}`);
    counted += a[0];
  }
  if (counted !== points) throw new Error(`${points} points were written, and ${counted} counted`);
}
