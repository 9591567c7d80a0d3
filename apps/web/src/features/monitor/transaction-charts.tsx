import { Center } from "@mantine/core";
import type { BatchRecord } from "@millrace/shared";
import { memo, type ReactElement } from "react";
import { Area, Bar, Line } from "recharts";
import { formatCount, formatDuration, formatRate } from "../../common/format.ts";
import { DASH_PATTERNS, Legend } from "../../common/legend.tsx";
import { PERCENTILES, THROUGHPUT_COLOR, TIME_PARTS } from "../../common/palette.ts";
import { Panel } from "../../common/panel.tsx";
import { BatchChart } from "./batch-chart.tsx";
import { dotFor } from "./chart-frame.tsx";
import { StrategyBand } from "./strategy-band.tsx";

interface ChartProps {
  records: readonly BatchRecord[];
}

export const ThroughputChart = memo(function ThroughputChart({ records }: ChartProps): ReactElement {
  const { length } = records;
  const sampled = length < records[length - 1].id ? `, in a sample of ${length} batches` : " in each batch";
  return (
    <Panel title="Throughput" note={`transactions a second${sampled}`}>
      <BatchChart
        records={records}
        height={150}
        describe={({ throughput, transactions, endedAtMs }) => [
          { label: "Throughput", value: formatRate(throughput) },
          { label: "Transactions", value: formatCount(transactions) },
          { label: "Ended after", value: formatDuration(endedAtMs) },
        ]}
      >
        <Area
          dataKey="throughput"
          stroke={THROUGHPUT_COLOR}
          strokeWidth={1.5}
          fill={THROUGHPUT_COLOR}
          fillOpacity={0.1}
          dot={dotFor(records, THROUGHPUT_COLOR)}
          isAnimationActive={false}
        />
      </BatchChart>
      <StrategyBand records={records} />
    </Panel>
  );
});

export const LatencyChart = memo(function LatencyChart({ records }: ChartProps): ReactElement {
  return (
    <Panel title="Latency" note="ms">
      <BatchChart
        records={records}
        height={156}
        describe={({ latencyMs }) =>
          (["p50", "p95", "p99", "max"] as const).map((label) => ({ label, value: formatDuration(latencyMs[label]) }))
        }
      >
        {PERCENTILES.map(({ label, color, line }) => (
          <Line
            key={label}
            dataKey={`latencyMs.${label}`}
            stroke={color}
            strokeWidth={1.5}
            strokeDasharray={DASH_PATTERNS[line]}
            dot={dotFor(records, color)}
            isAnimationActive={false}
          />
        ))}
      </BatchChart>
      <Center px="sm" pb={8}>
        <Legend items={PERCENTILES} />
      </Center>
    </Panel>
  );
});

export const TimeChart = memo(function TimeChart({ records }: ChartProps): ReactElement {
  return (
    <Panel title="Time breakdown" note="ms">
      <BatchChart
        records={records}
        height={156}
        describe={({ timeMs }) => TIME_PARTS.map(({ part, label }) => ({ label, value: formatDuration(timeMs[part]) }))}
      >
        {TIME_PARTS.map(({ part, color }) => (
          <Bar
            key={part}
            dataKey={`timeMs.${part}`}
            stackId="time"
            fill={color}
            maxBarSize={48}
            isAnimationActive={false}
          />
        ))}
      </BatchChart>
      <Center px="sm" pb={8}>
        <Legend items={TIME_PARTS} />
      </Center>
    </Panel>
  );
});
