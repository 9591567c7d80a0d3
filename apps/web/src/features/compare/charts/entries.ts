import type { ComparisonPoint, ComparisonResult, Measurement } from "@millrace/shared";
import { styleVariant, type StyledVariant } from "../drawing/variant-style.tsx";
import { bestFirst, METRICS, shareOfBest } from "./metrics.ts";

/** One variant at one point, ready to be drawn. */
export interface Entry {
  variant: StyledVariant;
  measurement: Measurement;
  /** Its line is only a background to the others. */
  isFaint: boolean;
}

/** Up to this many variants keep their own order, and all their lines can be followed. */
export const FEW_VARIANTS = 6;

export function variantsOf({ variants }: ComparisonResult): StyledVariant[] {
  return variants.map(({ label }, index) => styleVariant(label, index));
}

export function varies({ variants }: ComparisonResult, setting: "strategy" | "scheme"): boolean {
  return variants.every(({ settings }) => settings[setting] !== undefined);
}

/** Of many variants: the first, the worst, and the three that come closest to the best over all points. */
export function defaultLines({ variants, points, goal }: ComparisonResult): number[] {
  const all = variants.map((_, index) => index);
  if (all.length <= FEW_VARIANTS) return all;
  const metric = METRICS[goal];
  const scores = all.map(() => 0);
  for (const { measurements } of points) {
    const medians = measurements.map((each) => metric.of(each)?.median ?? 0);
    medians.forEach((median, index) => (scores[index] += shareOfBest(median, medians, metric.isMoreBetter)));
  }
  const ranked = all.toSorted((a, b) => scores[b] - scores[a]);
  return [...new Set([0, ...ranked.slice(0, 3), ranked.at(-1)!])];
}

export function entriesAt(result: ComparisonResult, { measurements }: ComparisonPoint, lines: number[]): Entry[] {
  const variants = variantsOf(result);
  const ordered = variants.length > FEW_VARIANTS ? bestFirst(measurements, METRICS[result.goal]) : measurements;
  return ordered.map((measurement) => ({
    variant: variants[measurement.variant],
    measurement,
    isFaint: !lines.includes(measurement.variant),
  }));
}

/** The entries that have a figure, each with it. */
export function having<Value>(entries: Entry[], pick: (of: Measurement) => Value | null): (Entry & { value: Value })[] {
  return entries.flatMap((entry) => {
    const value = pick(entry.measurement);
    return value === null ? [] : [{ ...entry, value }];
  });
}
