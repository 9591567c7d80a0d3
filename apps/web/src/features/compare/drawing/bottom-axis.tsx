import type { ReactElement } from "react";
import { useCanvasColors } from "../../../common/palette.ts";
import { tickFormat, type Axis, type Scale } from "./axis.ts";
import { textWidth } from "./text-width.ts";

export const AXIS_HEIGHT = 38;
export const GRID_OPACITY = 0.3;

/** Every tick, or every second, and so on: as many as have room for their labels. */
export function labelledTicks({ ticks }: Axis, x: Scale, format = tickFormat({ ticks })): number[] {
  const collide = (a: number, b: number): boolean =>
    x(b) - x(a) < (textWidth(format(a)) + textWidth(format(b))) / 2 + 6;
  for (let step = 1; step < ticks.length; step++) {
    const kept = ticks.filter((_, nth) => nth % step === 0);
    if (!kept.slice(1).some((tick, before) => collide(kept[before], tick))) return kept;
  }
  return ticks.slice(0, 1);
}

interface BottomAxisProps {
  axis: Axis;
  x: Scale;
  /** Where the plot ends. Its grid lines go from the top down to here. */
  y: number;
}

export function BottomAxis({ axis, x, y }: BottomAxisProps): ReactElement {
  const colors = useCanvasColors();
  return (
    <g fill={colors.dimmed} textAnchor="middle">
      {labelledTicks(axis, x).map((tick) => (
        <g key={tick}>
          <line x1={x(tick)} x2={x(tick)} y2={y} stroke={colors.border} strokeOpacity={GRID_OPACITY} />
          <text data-tick="x" x={x(tick)} y={y + 15}>
            {tickFormat(axis)(tick)}
          </text>
        </g>
      ))}
      <text x={(x(axis.domain[0]) + x(axis.domain[1])) / 2} y={y + 33}>
        {axis.title}
      </text>
    </g>
  );
}
