import type { ComparisonResult } from "@millrace/shared";
import type { ReactNode } from "react";
import { ReferenceArea } from "recharts";
import { countOf, formatBytes, formatDuration, formatRate } from "../../../common/format.ts";
import { useCanvasColors } from "../../../common/palette.ts";
import { fittingAxis, linearAxis, tightAxis } from "../drawing/axis.ts";
import type { Series } from "../drawing/line-marks.tsx";
import type { Entry } from "./entries.ts";
import { LinePanel } from "./line-panel.tsx";

const BATCH_FIGURES = {
  throughput: { title: "Throughput by batch", unit: "Transactions a second", format: formatRate },
  p99Ms: { title: "p99 latency by batch", unit: "Milliseconds", format: formatDuration },
};

function valuesOf(series: Series[], axis: "x" | "y"): number[] {
  return series.flatMap(({ points }) => points.map((point) => point[axis]));
}

interface BatchOverlayProps {
  figure: keyof typeof BATCH_FIGURES;
  entries: Entry[];
  phases: ComparisonResult["phases"];
}

export function BatchOverlay({ figure, entries, phases }: BatchOverlayProps): ReactNode {
  const colors = useCanvasColors();
  const { title, unit, format } = BATCH_FIGURES[figure];
  const series = entries
    .filter(({ measurement }) => measurement.batches.length > 0)
    .map(({ measurement: { batches }, ...entry }) => {
      const switches = batches.some(({ strategy }) => strategy !== batches[0].strategy);
      const points = batches.map((batch) => ({
        x: batch.transactions,
        y: batch[figure],
        remark: switches ? batch.strategy : undefined,
      }));
      return { ...entry, points };
    });
  if (!series.some(({ points }) => points.length > 1)) return null;
  const xAxis = tightAxis("Transactions so far", [0, ...valuesOf(series, "x")]);
  return (
    <LinePanel
      title={title}
      note="Along the same input, in each variant's median round."
      xAxis={xAxis}
      yAxis={fittingAxis(unit, valuesOf(series, "y"))}
      series={series}
      describeX={(transactions) => `After ${countOf(transactions, "transaction")}`}
      describeY={format}
    >
      {phases.map(({ name, transactions }, nth) => (
        <ReferenceArea
          key={name}
          x1={phases[nth - 1]?.transactions ?? 0}
          x2={Math.min(transactions, xAxis.domain[1])}
          fill={colors.border}
          fillOpacity={nth % 2 ? 0.14 : 0.03}
          label={{ value: name, position: "top", fill: colors.dimmed }}
        />
      ))}
    </LinePanel>
  );
}

export function QueueMemoryChart({ entries }: { entries: Entry[] }): ReactNode {
  const series = entries
    .map(({ measurement, ...entry }) => ({
      ...entry,
      points: measurement.queueMemory.map(({ atMs, bytes }) => ({ x: atMs, y: bytes })),
    }))
    .filter(({ points }) => points.length > 0);
  if (!valuesOf(series, "y").some((bytes) => bytes > 0)) return null;
  return (
    <LinePanel
      title="Queue memory"
      note="What waited between the queries' operators, in each variant's median round."
      xAxis={tightAxis("Milliseconds since the start", [0, ...valuesOf(series, "x")])}
      yAxis={linearAxis("Bytes", valuesOf(series, "y"))}
      series={series}
      describeX={(atMs) => `After ${formatDuration(atMs)}`}
      describeY={formatBytes}
    />
  );
}
