import type { Goal, Measurement, Spread } from "@millrace/shared";
import { formatBytes, formatDuration, formatRate } from "../../../common/format.ts";

/** A figure that each round measures, and that a winner can be best at. */
export interface Metric {
  title: string;
  axisTitle: string;
  isMoreBetter: boolean;
  format: (value: number) => string;
  of: (measurement: Measurement) => Spread | null;
}

export const METRICS: Record<Goal, Metric> = {
  throughput: {
    title: "Throughput",
    axisTitle: "Events a second",
    isMoreBetter: true,
    format: formatRate,
    of: ({ throughput }) => throughput,
  },
  latency: {
    title: "p99 latency",
    axisTitle: "Milliseconds",
    isMoreBetter: false,
    format: formatDuration,
    of: ({ p99Ms }) => p99Ms,
  },
  memory: {
    title: "Peak queue memory",
    axisTitle: "Bytes",
    isMoreBetter: false,
    format: formatBytes,
    of: ({ peakQueuedBytes }) => peakQueuedBytes,
  },
};

export function direction({ isMoreBetter }: Metric): string {
  return isMoreBetter ? "More is better." : "Less is better.";
}

/** From 0 to 1, where the best of `all` has 1. */
export function shareOfBest(value: number, all: number[], isMoreBetter: boolean): number {
  const best = isMoreBetter ? Math.max(...all) : Math.min(...all);
  if (value === best) return 1;
  return isMoreBetter ? value / best : best / value;
}

export function bestFirst(measurements: Measurement[], metric: Metric): Measurement[] {
  const cost = (each: Measurement): number => (metric.of(each)?.median ?? 0) * (metric.isMoreBetter ? -1 : 1);
  return measurements.toSorted((a, b) => cost(a) - cost(b));
}
