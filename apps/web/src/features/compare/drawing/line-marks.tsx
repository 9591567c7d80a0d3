import type { ReactNode } from "react";
import { usePlotArea, useXAxisScale, useYAxisScale, ZIndexLayer } from "recharts";
import { useCanvasColors } from "../../../common/palette.ts";
import { spreadLabels } from "./spread-labels.ts";
import { Marker, shortLabel, type StyledVariant } from "./variant-style.tsx";

export interface Point {
  x: number;
  y: number;
  /** The least and the most of the rounds. */
  range?: [number, number];
  /** Follows the value in the tooltip. */
  remark?: string;
}

export interface Series {
  variant: StyledVariant;
  /** At least one, by rising x. */
  points: Point[];
  /** Drawn as a background to the others, without marks or a label. */
  isFaint: boolean;
}

const LABEL_GAP = 14;
/** With more points than this, markers would hide the line. */
const MOST_MARKERS = 16;
const ABOVE_LINES = 600;

/** What Recharts' lines lack: each variant's shape and spread at its points, and its name at its end. */
export function LineMarks({ series }: { series: Series[] }): ReactNode {
  const colors = useCanvasColors();
  const [x, y, area] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  if (!x || !y || !area) return null;
  const right = area.x + area.width;
  const ends = series.map(({ points }) => y(points.at(-1)!.y) ?? 0);
  const places = spreadLabels(ends, LABEL_GAP, [area.y, area.y + area.height]);
  return (
    <ZIndexLayer zIndex={ABOVE_LINES}>
      {series.map(({ variant, points }, nth) => (
        <g key={variant.index} data-variant={variant.label}>
          {points.slice(points.length > MOST_MARKERS ? -1 : 0).map(({ x: at, y: value, range }) => (
            <g key={at}>
              {range && <path data-mark="range" d={`M${x(at)},${y(range[0])}V${y(range[1])}`} stroke={variant.color} />}
              <Marker variant={variant} x={x(at) ?? 0} y={y(value) ?? 0} />
            </g>
          ))}
          <path d={`M${right},${ends[nth]}L${right + 13},${places[nth]}`} stroke={variant.color} strokeOpacity={0.5} />
          <Marker variant={variant} x={right + 20} y={places[nth]} />
          <text x={right + 30} y={places[nth]} dy="0.35em" fill={colors.text}>
            {shortLabel(variant)}
          </text>
        </g>
      ))}
    </ZIndexLayer>
  );
}
