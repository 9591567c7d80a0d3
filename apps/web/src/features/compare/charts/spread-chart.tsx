import type { Spread } from "@millrace/shared";
import type { ReactElement, ReactNode } from "react";
import { useCanvasColors } from "../../../common/palette.ts";
import { linearAxis, type Scale } from "../drawing/axis.ts";
import { ChartPanel, type LegendEntry } from "../drawing/chart-panel.tsx";
import { Key } from "../drawing/key.tsx";
import { RowPlot } from "../drawing/row-plot.tsx";
import { having, type Entry } from "./entries.ts";
import { direction, type Metric } from "./metrics.ts";

function SpreadMarks({ spread, color, x }: { spread: Spread; color: string; x: Scale }): ReactElement {
  const { text } = useCanvasColors();
  return (
    <>
      <rect data-mark="median" x={x(0)} width={x(spread.median) - x(0)} y={-7} height={14} fill={color} />
      <path data-mark="range" d={`M${x(spread.min)},-4v8m0,-4H${x(spread.max)}m0,-4v8`} stroke={text} fill="none" />
      {spread.rounds.map((value, round) => (
        <circle key={round} data-mark="round" cx={x(value)} r={1.8} fill={text} />
      ))}
    </>
  );
}

function useSpreadLegend(): LegendEntry[] {
  const { text, border } = useCanvasColors();
  return [
    { label: "Median", swatch: <Key path="M0,1h18v10H0z" fill={border} /> },
    { label: "Least to most", swatch: <Key path="M1,2v8m0,-4h16m0,-4v8" stroke={text} /> },
    { label: "One round", swatch: <Key path="M7,6a2,2 0 1 0 4,0a2,2 0 1 0 -4,0" fill={text} /> },
  ];
}

export function SpreadChart({ metric, entries }: { metric: Metric; entries: Entry[] }): ReactNode {
  const legend = useSpreadLegend();
  const measured = having(entries, metric.of);
  if (!measured.some(({ value }) => value.max > 0)) return null;
  const { title, format } = metric;
  const axis = linearAxis(
    metric.axisTitle,
    measured.map(({ value }) => value.max),
  );
  const rows = measured.map(({ variant, value }) => ({
    variant,
    figure: format(value.median),
    details: `Rounds: ${value.rounds.map(format).join(", ")}`,
    draw: (x: Scale) => <SpreadMarks spread={value} color={variant.color} x={x} />,
  }));
  return (
    <ChartPanel title={title} note={`Over the timed rounds. ${direction(metric)}`} legend={legend}>
      {(width) => <RowPlot label={title} width={width} axis={axis} rows={rows} />}
    </ChartPanel>
  );
}
