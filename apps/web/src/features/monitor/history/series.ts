import type { LatencyMs } from "@millrace/shared";
import type { HistoryPoint } from "millrace/router";
import { PERCENTILES, SERIES_COLORS } from "../../../common/palette.ts";
import type { Series } from "./history-chart.tsx";

export function rateOf(count: (point: HistoryPoint) => number): (point: HistoryPoint) => number {
  return (point) => (1000 * count(point)) / (point.toAt - point.fromAt);
}

/** A long point's mean would hide a burst. */
export function peakOf(name: keyof HistoryPoint["peakRates"], mean: (point: HistoryPoint) => number): Series {
  return {
    label: "Peak",
    hint: "In the busiest fifth of a second",
    color: SERIES_COLORS.model,
    line: "dotted",
    of: (point) => Math.max(point.peakRates[name], mean(point)),
  };
}

export function latenciesOf(read: (point: HistoryPoint) => LatencyMs | null | undefined): Series[] {
  return [...PERCENTILES, { label: "max", color: SERIES_COLORS.second, line: "dotted" } as const].map((style) => ({
    ...style,
    of: (point) => read(point)?.[style.label],
  }));
}
