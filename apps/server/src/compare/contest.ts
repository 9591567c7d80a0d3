import type { ComparisonResult, RunTotals, Sweep } from "@millrace/shared";
import type { Lap } from "./lap-recorder.ts";
import type { Transcript } from "./transcript.ts";

/** One value of one sweep. Both are null without a sweep. */
export interface Point {
  readonly sweep: number | null;
  readonly value: string | null;
}

/** One variant at one point. */
export interface Entrant {
  /** It gives up the order of its results. */
  readonly isUnordered: boolean;
  /** An untimed lap that writes down all its results, so that no timed lap has to. */
  warmUp(transcript: Transcript): Promise<RunTotals>;
  time(): Promise<Lap>;
}

/** A comparison that is ready to run. */
export interface Contest extends Pick<
  ComparisonResult,
  "job" | "goal" | "rounds" | "variants" | "sweeps" | "phases" | "warnings"
> {
  /** Every lap of a point has the same input. Otherwise only the laps of one round have. */
  readonly repeatsInput: boolean;
  /** An entrant for each variant. Those of the point before aren't used again. */
  enter(point: Point): Promise<Entrant[]>;
}

export function pointsOf(sweeps: readonly Sweep[]): Point[] {
  if (sweeps.length === 0) return [{ sweep: null, value: null }];
  return sweeps.flatMap(({ values }, sweep) => values.map((value) => ({ sweep, value })));
}

/** Such as `skew = 0.6`; null without a sweep. */
export function pointName(sweeps: readonly Sweep[], { sweep, value }: Point): string | null {
  return sweep === null ? null : `${sweeps[sweep].name} = ${value}`;
}
