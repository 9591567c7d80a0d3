import { useElementSize } from "@mantine/hooks";
import { useEffect, useRef, type ReactElement } from "react";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { useCanvasColors } from "../palette.ts";
import { lineData, stackData, type TimeRange, type Values } from "./plot-data.ts";
import { plotOptions, type SeriesStyle } from "./plot-options.ts";
import { FORMATS, type Unit } from "./units.ts";

export interface ChartSeries extends SeriesStyle {
  values: Values;
}

interface TimeChartProps {
  label: string;
  unit: Unit;
  /** In order of time. */
  intervals: readonly TimeRange[];
  /** Lines or, if they have no line style, layers from the bottom up. */
  series: readonly ChartSeries[];
  range: TimeRange;
  height: number;
}

function summarize({ label, values }: ChartSeries, unit: Unit): string {
  const known = values.filter((value) => value !== undefined);
  if (known.length === 0) return `${label}: not measured`;
  const [last, lowest, highest] = [known[known.length - 1], Math.min(...known), Math.max(...known)].map(FORMATS[unit]);
  return `${label}: last ${last}, lowest ${lowest}, highest ${highest}`;
}

/** Figures over time, on a canvas. Its accessible name sums them up. */
export function TimeChart({ label, unit, intervals, series, range, height }: TimeChartProps): ReactElement {
  const { ref: frame, width } = useElementSize<HTMLDivElement>();
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const colors = useCanvasColors();
  const isStacked = series.every(({ line }) => !line);
  // As text, so that new values alone don't make a new plot. The first series is painted last.
  const styles = JSON.stringify(series.toReversed(), ["color", "line", "isShaded"]);

  useEffect(() => {
    const options = plotOptions(unit, JSON.parse(styles) as SeriesStyle[], colors);
    const made = (plot.current = new uPlot({ ...options, width: 400, height }, undefined, holder.current!));
    return () => made.destroy();
  }, [unit, styles, colors, height]);

  useEffect(() => {
    const { current } = plot;
    if (!current || width === 0) return;
    const values = series.map((each) => each.values);
    current.batch(() => {
      if (current.width !== width) current.setSize({ width, height });
      current.setData((isStacked ? stackData : lineData)(intervals, values), false);
      current.setScale("x", { min: range.fromAt, max: range.toAt });
    });
  }, [unit, colors, width, height, isStacked, intervals, series, range]);

  const name = [label, ...series.map((each) => summarize(each, unit))].join(". ");
  return (
    <div ref={frame} role="img" aria-label={name} style={{ position: "relative", height }}>
      <div ref={holder} style={{ position: "absolute" }} />
    </div>
  );
}
