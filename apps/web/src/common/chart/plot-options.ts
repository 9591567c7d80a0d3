import type uPlot from "uplot";
import { DASH_PATTERNS, type LegendItem } from "../legend.tsx";
import { FONT_FAMILY, type CanvasColors } from "../palette.ts";
import { FORMATS, formatTick, type Unit } from "./units.ts";

/** The plot's distance from the chart's sides, for what must line up with it. */
export const PLOT_INSET_PX = { top: 8, right: 16, bottom: 24, left: 64 };

const WHOLE_STEPS = Array.from({ length: 15 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

/** A series without a line style is a layer of a stack. */
export interface SeriesStyle extends LegendItem {
  isShaded?: boolean;
}

function seriesOptions({ color, line, isShaded }: SeriesStyle): uPlot.Series {
  const points = { show: false };
  if (!line) return { points, width: 0, fill: color };
  const dash = DASH_PATTERNS[line]?.split(" ").map((length) => Number(length) * devicePixelRatio);
  return { points, width: 1.5, stroke: color, dash, fill: isShaded ? `${color}1a` : undefined };
}

export function plotOptions(
  unit: Unit,
  styles: readonly SeriesStyle[],
  colors: CanvasColors,
): Omit<uPlot.Options, "width" | "height"> {
  const { top, right, bottom, left } = PLOT_INSET_PX;
  const axis = { font: `11px ${FONT_FAMILY}`, stroke: colors.dimmed, ticks: { show: false }, gap: 6 };
  return {
    ms: 1,
    padding: [top, right, 0, 0],
    cursor: { show: false },
    legend: { show: false },
    scales: { y: { range: (_plot, _lowest, highest) => [0, highest > 0 ? highest * 1.08 : 1] } },
    axes: [
      {
        ...axis,
        size: bottom,
        space: 96,
        grid: { show: false },
        values: (plot, ticks, _axis, _space, intervalMs) =>
          // A label at the very end would be cut off.
          ticks.map((at) => (plot.valToPos(at, "x") + left + 36 > plot.width ? null : formatTick(at, intervalMs))),
      },
      {
        ...axis,
        size: left,
        space: 28,
        incrs: unit === "count" || unit === "bytes" ? WHOLE_STEPS : undefined,
        grid: { stroke: `${colors.border}40`, width: 1 },
        values: (_plot, ticks) => ticks.map((value) => (value === 0 ? "0" : FORMATS[unit](value))),
      },
    ],
    series: [{}, ...styles.map(seriesOptions)],
  };
}
