import type { ReactElement, ReactNode } from "react";
import { useCanvasColors } from "../../../common/palette.ts";
import { scaleOf, type Axis, type Scale } from "./axis.ts";
import { AXIS_HEIGHT, BottomAxis } from "./bottom-axis.tsx";
import { widest } from "./text-width.ts";
import { Marker, shortLabel, type StyledVariant } from "./variant-style.tsx";

export interface Row {
  variant: StyledVariant;
  /** Stands at the row's end. */
  figure: string;
  /** The tooltip. */
  details: string;
  /** Draws around y = 0. */
  draw: (x: Scale) => ReactNode;
}

interface RowPlotProps {
  label: string;
  width: number;
  axis: Axis;
  rows: Row[];
}

export const TIGHT_ROW_HEIGHT = 22;

/** Few rows spread out, so that they are nearly as high as a chart of lines beside them. */
export function rowHeight(rows: number): number {
  return Math.max(TIGHT_ROW_HEIGHT, Math.min(48, Math.floor(220 / rows)));
}

export function labelWidth(variants: StyledVariant[]): number {
  return 32 + widest(variants.map(shortLabel));
}

export function RowLabel({ variant }: { variant: StyledVariant }): ReactElement {
  return (
    <>
      <Marker variant={variant} x={7} y={0} />
      <text x={19} dy="0.35em" fill={useCanvasColors().text}>
        {shortLabel(variant)}
      </text>
    </>
  );
}

/** A labelled row for each variant over one axis, which reads as well with sixteen as with two. */
export function RowPlot({ label, width, axis, rows }: RowPlotProps): ReactElement {
  const colors = useCanvasColors();
  const step = rowHeight(rows.length);
  const left = labelWidth(rows.map(({ variant }) => variant));
  const x = scaleOf(axis, [left, width - widest(rows.map(({ figure }) => figure)) - 20]);
  const summary = rows.map(({ variant, figure }) => `${variant.label}: ${figure}`).join("; ");
  return (
    <svg role="img" aria-label={`${label}. ${summary}`} width={width} height={rows.length * step + AXIS_HEIGHT}>
      <BottomAxis axis={axis} x={x} y={rows.length * step} />
      {rows.map(({ variant, figure, details, draw }, nth) => (
        <g key={variant.index} data-variant={variant.label} transform={`translate(0 ${(nth + 0.5) * step})`}>
          <title>{`${variant.label}\n${details}`}</title>
          <rect y={-step / 2} width={width} height={step} fill={colors.border} fillOpacity={nth % 2 ? 0.08 : 0} />
          <RowLabel variant={variant} />
          {draw(x)}
          <text data-figure="" x={width - 4} dy="0.35em" textAnchor="end" fill={colors.text}>
            {figure}
          </text>
        </g>
      ))}
    </svg>
  );
}
