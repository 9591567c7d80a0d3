import { luminance, useComputedColorScheme } from "@mantine/core";
import { scaleLinear } from "d3-scale";
import type { ReactNode } from "react";
import { formatShare, NO_VALUE, truncate } from "../../../common/format.ts";
import { Swatch } from "../../../common/legend.tsx";
import { HEAT_COLORS, useCanvasColors } from "../../../common/palette.ts";
import { AXIS_HEIGHT } from "../drawing/bottom-axis.tsx";
import { ChartPanel } from "../drawing/chart-panel.tsx";
import { Key } from "../drawing/key.tsx";
import { labelWidth, rowHeight, RowLabel } from "../drawing/row-plot.tsx";
import type { StyledVariant } from "../drawing/variant-style.tsx";
import { shareOfBest, type Metric } from "./metrics.ts";

export interface HeatColumn {
  label: string;
  /** One for each variant. */
  values: (number | null)[];
  winner: number | null;
}

interface HeatMapProps {
  title: string;
  note: string;
  axisTitle: string;
  variants: StyledVariant[];
  columns: HeatColumn[];
  metric: Pick<Metric, "format" | "isMoreBetter">;
}

const STOPS = [0, 0.25, 0.5, 0.75, 1];
/** Above this luminance, black text has more contrast than white. */
const LIGHT_FROM = 0.179;
const MOST_NARROW_COLUMNS = 6;
const CHARACTER_WIDTH = 6.2;

export function HeatMap({ title, note, axisTitle, variants, columns, metric }: HeatMapProps): ReactNode {
  const colors = useCanvasColors();
  const colorOf = scaleLinear(STOPS, HEAT_COLORS[useComputedColorScheme("light", { getInitialValueInEffect: false })]);
  const inkOf = (share: number): string => (luminance(colorOf(share)) > LIGHT_FROM ? "#000" : "#fff");
  if (columns.length === 0) return null;
  const height = rowHeight(variants.length);
  const bottom = variants.length * height;
  const legend = [
    ...STOPS.map((share) => ({ label: formatShare(share), swatch: <Swatch color={colorOf(share)} /> })),
    ...(columns.some(({ winner }) => winner !== null)
      ? [{ label: "Framed: the winner", swatch: <Key path="M1,1h16v10H1z" stroke={colors.text} /> }]
      : []),
  ];

  function cell({ label, values, winner }: HeatColumn, variant: StyledVariant, x: number, width: number): ReactNode {
    const value = values[variant.index];
    const known = values.filter((other) => other !== null);
    const share = value === null ? 0 : shareOfBest(value, known, metric.isMoreBetter);
    const isWinner = winner === variant.index;
    const box = (inset: number): object => ({
      x: x + inset,
      y: inset - height / 2,
      width: width - 2 * inset,
      height: height - 2 * inset,
    });
    return (
      <g key={x} data-column={label}>
        <title>{`${variant.label} at ${label}: ${formatShare(share)} of the best`}</title>
        <rect {...box(0.5)} fill={colorOf(share)} />
        {isWinner && <rect {...box(3)} fill="none" stroke={inkOf(share)} />}
        <text x={x + width / 2} dy="0.35em" textAnchor="middle" fontWeight={isWinner ? 700 : 400} fill={inkOf(share)}>
          {value === null ? NO_VALUE : metric.format(value)}
        </text>
      </g>
    );
  }

  function draw(width: number): ReactNode {
    const left = labelWidth(variants);
    const step = (width - left) / columns.length;
    return (
      <svg role="group" aria-label={title} width={width} height={bottom + AXIS_HEIGHT}>
        {variants.map((variant, row) => (
          <g key={variant.index} data-variant={variant.label} transform={`translate(0 ${(row + 0.5) * height})`}>
            <RowLabel variant={variant} />
            {columns.map((column, nth) => cell(column, variant, left + nth * step, step))}
          </g>
        ))}
        <g fill={colors.dimmed} textAnchor="middle">
          {columns.map(({ label }, nth) => (
            <text key={nth} x={left + (nth + 0.5) * step} y={bottom + 15}>
              {truncate(label, Math.floor(step / CHARACTER_WIDTH))}
            </text>
          ))}
          <text x={(left + width) / 2} y={bottom + 33}>
            {axisTitle}
          </text>
        </g>
      </svg>
    );
  }

  return (
    <ChartPanel
      title={title}
      note={`${note} The colour says how close it comes to the best of its column.`}
      legend={legend}
      isWide={columns.length > MOST_NARROW_COLUMNS}
    >
      {draw}
    </ChartPanel>
  );
}
