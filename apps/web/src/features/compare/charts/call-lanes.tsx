import type { CallSpan } from "@millrace/shared";
import type { ReactElement } from "react";
import { countOf, formatDuration } from "../../../common/format.ts";
import { CALL_STAGE_COLORS, useCanvasColors } from "../../../common/palette.ts";
import { scaleOf, type Axis } from "../drawing/axis.ts";
import { AXIS_HEIGHT, BottomAxis } from "../drawing/bottom-axis.tsx";
import { RowLabel } from "../drawing/row-plot.tsx";
import type { StyledVariant } from "../drawing/variant-style.tsx";
import { overtakers } from "./overtakers.ts";

/** Each stage has a thickness as well as a colour. */
export const STAGES = [
  { stage: "blocked", label: "Blocked", from: "arrivedMs", to: "startedMs", thickness: 0.2 },
  { stage: "inFlight", label: "In flight", from: "startedMs", to: "answeredMs", thickness: 0.8 },
  { stage: "held", label: "Waiting to be passed on", from: "answeredMs", to: "releasedMs", thickness: 0.5 },
] as const;

const HEADING_HEIGHT = 40;
const PLOT_HEIGHT = 220;
export const LANES_HEIGHT = HEADING_HEIGHT + PLOT_HEIGHT + AXIS_HEIGHT + 8;

interface CallLanesProps {
  variant: StyledVariant;
  calls: CallSpan[];
  axis: Axis;
  width: number;
}

function describe(call: CallSpan): string {
  const stages = STAGES.map(({ label, from, to }) => `${label}: ${formatDuration(call[to] - call[from])}`);
  return [`Call ${call.call + 1}`, ...stages].join("\n");
}

/** One variant's calls, a lane each, with the first at the top. */
export function CallLanes({ variant, calls, axis, width }: CallLanesProps): ReactElement {
  const colors = useCanvasColors();
  const x = scaleOf(axis, [30, width - 20]);
  const step = PLOT_HEIGHT / calls.length;
  const early = overtakers(calls);
  const lastMs = Math.max(...calls.map(({ releasedMs }) => releasedMs));
  const size = Math.min(4, Math.max(2, step / 2));
  return (
    <g data-variant={variant.label}>
      <g transform="translate(0 9)">
        <RowLabel variant={variant} />
      </g>
      <text data-figure="" y={30} fill={colors.dimmed}>
        {`${countOf(calls.length, "call")} in ${formatDuration(lastMs)}, ${early.size} out of order`}
      </text>
      <g transform={`translate(0 ${HEADING_HEIGHT})`}>
        <BottomAxis axis={axis} x={x} y={PLOT_HEIGHT} />
        {calls.map((call, nth) => (
          <g key={call.call} transform={`translate(0 ${(nth + 0.5) * step})`}>
            <title>{describe(call)}</title>
            {(nth === 0 || nth === calls.length - 1) && (
              <text x={24} dy="0.35em" textAnchor="end" fill={colors.dimmed}>
                {call.call + 1}
              </text>
            )}
            {STAGES.map(({ stage, from, to, thickness }) => (
              <rect
                key={stage}
                data-mark={stage}
                x={x(call[from])}
                width={Math.max(stage === "inFlight" ? 1 : 0, x(call[to]) - x(call[from]))}
                y={(-Math.min(step, 14) * thickness) / 2}
                height={Math.min(step, 14) * thickness}
                fill={CALL_STAGE_COLORS[stage]}
              />
            ))}
            {early.has(call.call) && (
              <path
                data-mark="overtook"
                d={`M${x(call.releasedMs) + 1},0l${size * 1.5},${-size}v${2 * size}z`}
                fill={colors.text}
              />
            )}
          </g>
        ))}
      </g>
    </g>
  );
}
