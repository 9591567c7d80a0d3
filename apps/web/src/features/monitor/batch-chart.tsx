import { Paper, Text } from "@mantine/core";
import type { BatchRecord } from "@millrace/shared";
import type { ReactElement, ReactNode } from "react";
import { CartesianGrid, ComposedChart, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { formatCompact, formatCount, formatNumber } from "../../common/format.ts";
import { FactList, type Figure } from "../../common/stats.tsx";

/** The plot's distance from the chart's sides, for what must line up with it. */
export const PLOT_INSET_PX = { left: 56, right: 16 };

const TICK = { fontSize: 11, fill: "var(--mantine-color-dimmed)" };

interface BatchChartProps {
  records: readonly BatchRecord[];
  height: number;
  /** What the tooltip says of a batch. */
  describe: (record: BatchRecord) => Figure[];
  /** The series. */
  children: ReactNode;
}

/** The axes and tooltip that all charts share: one slot for each batch. */
export function BatchChart({ records, height, describe, children }: BatchChartProps): ReactElement {
  function tooltip(label: unknown): ReactNode {
    const record = records.find(({ id }) => id === Number(label));
    return (
      record && (
        <Paper withBorder shadow="sm" p={8} miw={170}>
          <Text size="xs" fw={600} mb={4}>
            Batch {formatCount(record.id)} · {record.strategy}
          </Text>
          <FactList facts={describe(record)} />
        </Paper>
      )
    );
  }

  return (
    <ResponsiveContainer height={height} initialDimension={{ width: 400, height }}>
      <ComposedChart
        data={records}
        margin={{ top: 8, right: PLOT_INSET_PX.right, bottom: 2, left: 0 }}
        barCategoryGap="10%"
      >
        <CartesianGrid vertical={false} stroke="var(--line-color)" />
        <XAxis
          dataKey="id"
          scale="band"
          height={24}
          tick={TICK}
          tickLine={false}
          minTickGap={32}
          stroke="var(--line-color)"
          tickFormatter={(id: number) => `#${formatCount(id)}`}
        />
        <YAxis
          width={PLOT_INSET_PX.left}
          tick={TICK}
          tickLine={false}
          axisLine={false}
          tickFormatter={(value: number) => (value < 10_000 ? formatNumber(value) : formatCompact(value))}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: "var(--mantine-color-dimmed)" }}
          content={({ label }) => tooltip(label)}
        />
        {children}
      </ComposedChart>
    </ResponsiveContainer>
  );
}
