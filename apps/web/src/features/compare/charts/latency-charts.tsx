import type { LatencyMs } from "@millrace/shared";
import type { ReactNode } from "react";
import { formatDuration, formatNumber } from "../../../common/format.ts";
import { useCanvasColors } from "../../../common/palette.ts";
import { fittingAxis, linearAxis, type Scale } from "../drawing/axis.ts";
import { ChartPanel } from "../drawing/chart-panel.tsx";
import { Key } from "../drawing/key.tsx";
import { RowPlot } from "../drawing/row-plot.tsx";
import { having, type Entry } from "./entries.ts";
import { LinePanel } from "./line-panel.tsx";

const PERCENTILES: (keyof LatencyMs)[] = ["p50", "p95", "p99", "max"];

/** A bar that thins towards the tail. */
const STRETCHES = [
  { from: "p50", to: "p95", height: 14 },
  { from: "p95", to: "p99", height: 7 },
  { from: "p99", to: "max", height: 2 },
] as const;

export function PercentileChart({ entries }: { entries: Entry[] }): ReactNode {
  const { text, border } = useCanvasColors();
  const measured = having(entries, ({ latencyMs }) => latencyMs);
  if (measured.length === 0) return null;
  const axis = fittingAxis(
    "Milliseconds",
    measured.flatMap(({ value }) => [value.p50, value.max]),
  );
  const rows = measured.map(({ variant, value }) => ({
    variant,
    figure: `p99 ${formatDuration(value.p99)}`,
    details: PERCENTILES.map((name) => `${name}: ${formatDuration(value[name])}`).join("\n"),
    draw: (x: Scale) => (
      <>
        {STRETCHES.map(({ from, to, height }) => {
          const size = { x: x(value[from]), width: x(value[to]) - x(value[from]), y: -height / 2, height };
          return <rect key={to} data-mark={to} {...size} fill={variant.color} />;
        })}
        <path data-mark="p50" d={`M${x(value.p50)},-8v16`} stroke={text} strokeWidth={1.5} />
      </>
    ),
  }));
  const legend = [
    { label: "Median", swatch: <Key path="M9,0v12" stroke={text} /> },
    ...STRETCHES.map(({ to, height }) => ({
      label: `Up to ${to === "max" ? "the slowest" : to}`,
      swatch: <Key path={`M0,${6 - height * 0.4}h18v${height * 0.8}H0z`} fill={border} />,
    })),
  ];
  return (
    <ChartPanel title="Latency" note="From an event's arrival to its result, over all rounds." legend={legend}>
      {(width) => <RowPlot label="Latency" width={width} axis={axis} rows={rows} />}
    </ChartPanel>
  );
}

export function DistributionChart({ entries }: { entries: Entry[] }): ReactNode {
  const series = having(entries, ({ latencyMs }) => (latencyMs?.quantiles.length ? latencyMs.quantiles : null)).map(
    ({ value, ...entry }) => ({ ...entry, points: value.map(({ share, ms }) => ({ x: share * 100, y: ms })) }),
  );
  if (series.length === 0) return null;
  return (
    <LinePanel
      title="Latency distribution"
      note="This share of the results took at most so long. Lower is better."
      xAxis={linearAxis("Share of the results (%)", [100])}
      yAxis={fittingAxis(
        "Milliseconds",
        series.flatMap(({ points }) => points.map(({ y }) => y)),
      )}
      series={series}
      describeX={(share) => `${formatNumber(share)}% of the results`}
      describeY={formatDuration}
    />
  );
}
