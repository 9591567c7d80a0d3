import { Group } from "@mantine/core";
import type { ComparisonPoint, ComparisonResult } from "@millrace/shared";
import type { ReactElement } from "react";
import { BreakdownChart } from "../charts/breakdown-chart.tsx";
import { CallTimeline } from "../charts/call-timeline.tsx";
import { BatchOverlay, QueueMemoryChart } from "../charts/course-charts.tsx";
import { entriesAt, varies } from "../charts/entries.ts";
import { DistributionChart, PercentileChart } from "../charts/latency-charts.tsx";
import { METRICS } from "../charts/metrics.ts";
import { ModelChart } from "../charts/model-chart.tsx";
import { PhaseHeatMap } from "../charts/phase-heat-map.tsx";
import { SpreadChart } from "../charts/spread-chart.tsx";
import { FigureTable } from "./figure-table.tsx";

interface PointChartsProps {
  result: ComparisonResult;
  point: ComparisonPoint;
  lines: number[];
}

/** All variants on one input, with what decides the winner first. A chart that has nothing to show leaves itself out. */
export function PointCharts({ result, point, lines }: PointChartsProps): ReactElement {
  const entries = entriesAt(result, point, lines);
  const { phases } = result;
  return (
    <>
      <Group gap="sm" align="stretch">
        {[...new Set([result.goal, "throughput", "memory"] as const)].map((goal) => (
          <SpreadChart key={goal} metric={METRICS[goal]} entries={entries} />
        ))}
        {varies(result, "scheme") && <ModelChart entries={entries} />}
        <CallTimeline entries={entries} />
        <BreakdownChart entries={entries} />
        <BatchOverlay figure="throughput" entries={entries} phases={phases} />
        <BatchOverlay figure="p99Ms" entries={entries} phases={phases} />
        <PercentileChart entries={entries} />
        <DistributionChart entries={entries} />
        <QueueMemoryChart entries={entries} />
        {varies(result, "strategy") && <PhaseHeatMap result={result} point={point} />}
      </Group>
      <FigureTable entries={entries} verdict={point.verdict} />
    </>
  );
}
