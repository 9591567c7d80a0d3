import { Paper, Text } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";
import { useCanvasColors } from "../../../common/palette.ts";
import { FactList } from "../../../common/stats.tsx";
import { scaleOf, tickFormat, type Axis } from "./axis.ts";
import { AXIS_HEIGHT, GRID_OPACITY, labelledTicks } from "./bottom-axis.tsx";
import { LineMarks, type Point, type Series } from "./line-marks.tsx";
import { TIGHT_ROW_HEIGHT } from "./row-plot.tsx";
import { widest } from "./text-width.ts";
import { shortLabel } from "./variant-style.tsx";

const LEAST_HEIGHT = 260;
const PADDING = { left: 12, right: 8 };

interface LinePlotProps {
  label: string;
  width: number;
  xAxis: Axis;
  yAxis: Axis;
  series: Series[];
  /** For an axis of names rather than numbers. */
  formatX?: (x: number) => string;
  /** For the tooltip. */
  describeX: (x: number) => string;
  describeY: (y: number) => string;
  /** Drawn over the lines. */
  children?: ReactNode;
}

function nearest(points: Point[], x: number): Point {
  return points.reduce((best, point) => (Math.abs(point.x - x) < Math.abs(best.x - x) ? point : best));
}

/** One row for each x, with each variant's value under its index. */
function tableOf(series: Series[]): Record<string, number>[] {
  const rows = new Map<number, Record<string, number>>();
  for (const { variant, points } of series)
    for (const { x, y } of points) rows.set(x, { ...rows.get(x), x, [`y${variant.index}`]: y });
  return [...rows.values()].sort((a, b) => a.x - b.x);
}

export function LinePlot({ label, width, xAxis, yAxis, series, children, ...words }: LinePlotProps): ReactElement {
  const colors = useCanvasColors();
  const rows = tableOf(series);
  const named = series.filter(({ isFaint }) => !isFaint);

  // A model's line is named in the legend alone.
  const marked = named.filter(({ variant }) => variant.shape);
  const left = 30 + widest(yAxis.ticks.map(tickFormat(yAxis)));
  const right = 34 + widest(marked.map(({ variant }) => shortLabel(variant)));
  const xScale = scaleOf(xAxis, [left + PADDING.left, width - right - PADDING.right]);

  const axisProps = (axis: Axis, name: "x" | "y", format = tickFormat(axis)) =>
    ({
      type: "number",
      scale: axis.isLog ? "log" : "linear",
      domain: axis.domain,
      ticks: axis.ticks,
      allowDataOverflow: true,
      tickLine: false,
      stroke: colors.border,
      tickFormatter: (value: number) => format(value),
      tick: { fill: colors.dimmed, "data-tick": name },
    }) as const;

  function tooltip(index: unknown): ReactNode {
    const x = index == null ? undefined : rows[Number(index)]?.x;
    if (x === undefined) return null;
    const facts = named
      .filter(({ points }) => points[0].x <= x && x <= points.at(-1)!.x)
      .map(({ variant, points }) => ({ label: variant.label, ...nearest(points, x) }))
      .sort((a, b) => b.y - a.y);
    return (
      <Paper withBorder shadow="sm" p={8} miw={170}>
        <Text size="xs" fw={600} mb={4}>
          {words.describeX(x)}
        </Text>
        <FactList
          facts={facts.map(({ label, y, remark }) => ({
            label: remark ? `${label} as ${remark}` : label,
            value: words.describeY(y),
          }))}
        />
      </Paper>
    );
  }

  return (
    <LineChart
      aria-label={label}
      width={width}
      height={Math.max(LEAST_HEIGHT, series.length * TIGHT_ROW_HEIGHT + AXIS_HEIGHT)}
      data={rows}
      margin={{ top: 20, right, bottom: 0, left: 0 }}
    >
      <CartesianGrid vertical={false} stroke={colors.border} strokeOpacity={GRID_OPACITY} />
      <XAxis
        {...axisProps(xAxis, "x", words.formatX)}
        dataKey="x"
        height={AXIS_HEIGHT + 4}
        padding={PADDING}
        ticks={labelledTicks(xAxis, xScale, words.formatX)}
        interval={0}
        label={{ value: xAxis.title, position: "insideBottom", fill: colors.dimmed }}
      />
      <YAxis
        {...axisProps(yAxis, "y")}
        width={left}
        axisLine={false}
        interval={0}
        label={{ value: yAxis.title, angle: -90, position: "insideLeft", textAnchor: "middle", fill: colors.dimmed }}
      />
      <Tooltip isAnimationActive={false} cursor={{ stroke: colors.dimmed }} content={(at) => tooltip(at.activeIndex)} />
      {series.map(({ variant, isFaint }) => (
        <Line
          key={variant.index}
          data-line={variant.label}
          dataKey={`y${variant.index}`}
          connectNulls
          dot={false}
          activeDot={false}
          isAnimationActive={false}
          zIndex={isFaint ? 300 : 400}
          stroke={variant.color}
          strokeDasharray={variant.dash}
          strokeWidth={isFaint || !variant.shape ? 1 : 1.75}
          strokeOpacity={isFaint ? 0.3 : 1}
        />
      ))}
      {children}
      <LineMarks series={marked} />
    </LineChart>
  );
}
