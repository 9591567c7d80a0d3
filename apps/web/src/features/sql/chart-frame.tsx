import { Paper, Text } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";
import {
  CartesianGrid,
  ComposedChart,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
  type XAxisProps,
  type YAxisProps,
} from "recharts";
import { formatCompact, formatNumber } from "../../common/format.ts";
import { FactList, type Figure } from "../../common/stats.tsx";

/** The plot's distance from the chart's sides. */
const PLOT_INSET_PX = { left: 56, right: 16 };

/** With fewer points than this, each gets a dot, since a line through one point is invisible. */
const FEW_POINTS = 25;
const TICK = { fontSize: 11, fill: "var(--mantine-color-dimmed)" };

export function dotFor(points: readonly unknown[], fill: string): false | Record<string, string | number> {
  return points.length < FEW_POINTS && { r: 2.5, fill, fillOpacity: 1, strokeWidth: 0 };
}

interface ChartFrameProps<Point> {
  points: readonly Point[];
  height: number;
  xAxis: XAxisProps;
  yAxis?: YAxisProps;
  /** What the tooltip says of a point. */
  describe: (point: Point) => { title: string; facts: Figure[] };
  /** The series. */
  children: ReactNode;
}

/** The axes and tooltip around the series. */
export function ChartFrame<Point>({
  points,
  height,
  xAxis,
  yAxis,
  describe,
  children,
}: ChartFrameProps<Point>): ReactElement {
  function tooltip(index: unknown): ReactNode {
    const point = index == null ? undefined : points[Number(index)];
    if (!point) return null;
    const { title, facts } = describe(point);
    return (
      <Paper withBorder shadow="sm" p={8} miw={170}>
        <Text size="xs" fw={600} mb={4}>
          {title}
        </Text>
        <FactList facts={facts} />
      </Paper>
    );
  }

  return (
    <ResponsiveContainer height={height} initialDimension={{ width: 400, height }}>
      <ComposedChart
        data={points}
        margin={{ top: 8, right: PLOT_INSET_PX.right, bottom: 2, left: 0 }}
        barCategoryGap="10%"
      >
        <CartesianGrid vertical={false} stroke="var(--line-color)" />
        <XAxis height={24} tick={TICK} tickLine={false} minTickGap={32} stroke="var(--line-color)" {...xAxis} />
        <YAxis
          width={PLOT_INSET_PX.left}
          tick={TICK}
          tickLine={false}
          axisLine={false}
          tickFormatter={(value: number) => (value < 10_000 ? formatNumber(value) : formatCompact(value))}
          {...yAxis}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: "var(--mantine-color-dimmed)" }}
          content={({ activeIndex }) => tooltip(activeIndex)}
        />
        {children}
      </ComposedChart>
    </ResponsiveContainer>
  );
}
