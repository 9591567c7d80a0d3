import type { TimeBreakdownMs } from "@millrace/shared";
import type { ReactNode } from "react";
import { formatDuration, formatShare } from "../../../common/format.ts";
import { Swatch } from "../../../common/legend.tsx";
import { TIME_PARTS, useCanvasColors } from "../../../common/palette.ts";
import { linearAxis, type Scale } from "../drawing/axis.ts";
import { ChartPanel } from "../drawing/chart-panel.tsx";
import { RowPlot } from "../drawing/row-plot.tsx";
import { having, type Entry } from "./entries.ts";

const LEGEND = TIME_PARTS.map(({ label, color }) => ({ label, swatch: <Swatch color={color} /> }));

function sumOfFirst(timeMs: TimeBreakdownMs, count = TIME_PARTS.length): number {
  return TIME_PARTS.slice(0, count).reduce((sum, { part }) => sum + timeMs[part], 0);
}

export function BreakdownChart({ entries }: { entries: Entry[] }): ReactNode {
  const { background } = useCanvasColors();
  const measured = having(entries, ({ timeMs }) => timeMs);
  if (measured.length === 0) return null;
  const axis = linearAxis(
    "Milliseconds",
    measured.map(({ value }) => sumOfFirst(value)),
  );
  const rows = measured.map(({ variant, value }) => ({
    variant,
    figure: formatDuration(sumOfFirst(value)),
    details: TIME_PARTS.map(
      ({ part, label }) => `${label}: ${formatDuration(value[part])}, ${formatShare(value[part], sumOfFirst(value))}`,
    ).join("\n"),
    draw: (x: Scale) =>
      TIME_PARTS.map(({ part, color }, nth) => {
        const [from, to] = [x(sumOfFirst(value, nth)), x(sumOfFirst(value, nth + 1))];
        const edge = { stroke: background, strokeWidth: 0.5 };
        return (
          <rect key={part} data-mark={part} x={from} width={to - from} y={-7} height={14} fill={color} {...edge} />
        );
      }),
  }));
  return (
    <ChartPanel title="Time breakdown" note="Where the batches' time went, in the median round." legend={LEGEND}>
      {(width) => <RowPlot label="Time breakdown" width={width} axis={axis} rows={rows} />}
    </ChartPanel>
  );
}
