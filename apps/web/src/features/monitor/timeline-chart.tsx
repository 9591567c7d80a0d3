import { Center } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";
import { Line, type YAxisProps } from "recharts";
import { formatBytes, formatCount, formatDuration, formatRate, NO_VALUE } from "../../common/format.ts";
import { DASH_PATTERNS, Legend } from "../../common/legend.tsx";
import type { LineStyle } from "../../common/palette.ts";
import { Panel } from "../../common/panel.tsx";
import { Band, bandColor } from "./band.tsx";
import { ChartFrame, dotFor } from "./chart-frame.tsx";
import { timeTicks, type Step } from "./timeline.ts";

export interface Series {
  label: string;
  color: string;
  line: LineStyle;
  /** Undefined where it wasn't measured. */
  of: (step: Step) => number | undefined;
}

const UNITS: Record<"rate" | "time" | "count" | "bytes", { format: (value: number) => string; axis?: YAxisProps }> = {
  rate: { format: formatRate },
  time: { format: formatDuration },
  count: { format: formatCount, axis: { allowDecimals: false } },
  bytes: {
    format: formatBytes,
    axis: { allowDecimals: false, tickFormatter: (size: number) => formatBytes(size).replace(" ", "\u00a0") },
  },
};

interface TimelineChartProps {
  title: string;
  note?: string;
  unit: keyof typeof UNITS;
  height?: number;
  steps: readonly Step[];
  series: Series[];
  /** A band below the chart. The legend then moves above it. */
  children?: ReactNode;
}

function formatTick(atMs: number): string {
  return atMs === 0 ? "0" : formatDuration(atMs).replace(/ 0 (s|min)$/, "");
}

/** Figures against the time since the run started. */
export function TimelineChart({
  title,
  note,
  unit,
  height = 150,
  steps,
  series,
  children,
}: TimelineChartProps): ReactElement {
  const { format, axis } = UNITS[unit];
  const endMs = steps.at(-1)?.atMs ?? 0;
  const points = steps.map((step) => ({ atMs: step.atMs, values: series.map(({ of }) => of(step)) }));
  const legend = <Legend items={series} />;
  return (
    <Panel title={title} note={note} aside={children && legend}>
      <ChartFrame
        points={points}
        height={height}
        xAxis={{
          dataKey: "atMs",
          type: "number",
          domain: [0, endMs],
          ticks: timeTicks(endMs),
          interval: "equidistantPreserveStart",
          tickFormatter: formatTick,
        }}
        yAxis={axis}
        describe={({ atMs, values }) => ({
          title: `After ${formatDuration(atMs)}`,
          facts: values.map((value, index) => ({
            label: series[index].label,
            value: value === undefined ? NO_VALUE : format(value),
          })),
        })}
      >
        {series.map(({ label, color, line }, index) => (
          <Line
            key={label}
            dataKey={`values[${index}]`}
            stroke={color}
            strokeWidth={1.5}
            strokeDasharray={DASH_PATTERNS[line]}
            dot={dotFor(points, color)}
            connectNulls
            isAnimationActive={false}
          />
        ))}
      </ChartFrame>
      {children ?? (
        <Center px="sm" pb={8} mt="auto">
          {legend}
        </Center>
      )}
    </Panel>
  );
}

interface TimelineBandProps {
  subject: string;
  steps: readonly Step[];
  /** All that can be chosen, which fixes each one's colour. */
  choices: readonly string[];
  of: (step: Step) => string | undefined;
}

/** Lines up under a `TimelineChart` of the same steps. */
export function TimelineBand({ subject, steps, choices, of }: TimelineBandProps): ReactElement {
  // An operator's first record can come after the run's first sample.
  const slots = steps.map((step, index) => ({
    choice: of(step) ?? of(steps[index + 1] ?? step) ?? "none",
    weight: step.durationMs,
    from: formatDuration(step.atMs - step.durationMs),
    to: formatDuration(step.atMs),
  }));
  const colorOf = (choice: string): string =>
    choices.includes(choice) ? bandColor(choices.indexOf(choice) + 1) : "#ced4da";
  return <Band subject={subject} label={`${subject} over time`} slots={slots} colorOf={colorOf} />;
}
