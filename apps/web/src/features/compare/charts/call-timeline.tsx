import { Checkbox, SegmentedControl } from "@mantine/core";
import { useState, type ReactNode } from "react";
import { CALL_STAGE_COLORS, useCanvasColors } from "../../../common/palette.ts";
import { linearAxis } from "../drawing/axis.ts";
import { ChartPanel } from "../drawing/chart-panel.tsx";
import { Key } from "../drawing/key.tsx";
import { CallLanes, LANES_HEIGHT, STAGES } from "./call-lanes.tsx";
import { having, type Entry } from "./entries.ts";

const COUNTS = ["20", "60", "200"].map((value) => ({ value, label: `${value} calls` }));
const LEAST_WIDTH = 230;

export function CallTimeline({ entries }: { entries: Entry[] }): ReactNode {
  const { text } = useCanvasColors();
  const [count, setCount] = useState(COUNTS[0].value);
  const [isOneScale, setOneScale] = useState(false);
  const measured = having(entries, ({ invocation }) =>
    invocation?.timeline.length ? invocation.timeline.slice(0, Number(count)) : null,
  );
  if (measured.length === 0) return null;

  const legend = [
    ...STAGES.map(({ stage, label, thickness }) => ({
      label,
      swatch: <Key path={`M0,${6 - 6 * thickness}h18v${12 * thickness}H0z`} fill={CALL_STAGE_COLORS[stage]} />,
    })),
    { label: "Passed on before an earlier result", swatch: <Key path="M6,6l6,-4v8z" fill={text} /> },
  ];
  const controls = (
    <>
      <Checkbox
        size="xs"
        label="One time scale"
        checked={isOneScale}
        onChange={({ target }) => setOneScale(target.checked)}
      />
      <SegmentedControl aria-label="Calls shown" data={COUNTS} value={count} onChange={setCount} />
    </>
  );

  function draw(width: number): ReactNode {
    const rows = Math.ceil(measured.length / Math.max(1, Math.floor(width / LEAST_WIDTH)));
    const columns = Math.ceil(measured.length / rows);
    const step = width / columns;
    return (
      <svg role="group" aria-label="Timeline of calls" width={width} height={rows * LANES_HEIGHT}>
        {measured.map(({ variant, value }, nth) => {
          const scaled = isOneScale ? measured.flatMap((each) => each.value) : value;
          const endsMs = scaled.map(({ releasedMs }) => releasedMs);
          const [left, top] = [(nth % columns) * step, Math.floor(nth / columns) * LANES_HEIGHT];
          return (
            <g key={variant.index} transform={`translate(${left} ${top})`}>
              <CallLanes variant={variant} calls={value} axis={linearAxis("Milliseconds", endsMs, 4)} width={step} />
            </g>
          );
        })}
      </svg>
    );
  }

  const { operator } = measured[0].measurement.invocation!;
  const scale = isOneScale ? "" : " Each variant has its own time scale.";
  const note = `The first calls of ${operator} in the median round, a line each from its event's arrival.${scale}`;
  return (
    <ChartPanel title="Timeline of calls" note={note} legend={legend} controls={controls} isWide>
      {draw}
    </ChartPanel>
  );
}
