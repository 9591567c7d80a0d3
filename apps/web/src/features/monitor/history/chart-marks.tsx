import type { ReactElement } from "react";
import { PLOT_INSET_PX } from "../../../common/chart/plot-options.ts";
import { percentAlong } from "./moves.ts";
import { useTimeline } from "./use-history.ts";

/** Closer marks than this, in percent of the width, are drawn as the last of them. */
const MIN_DISTANCE = 0.5;
const LABEL_HEIGHT_PX = 16;

/** A line at each change. The list of changes says the same in words. */
export function ChartMarks({ isLabelled }: { isLabelled: boolean }): ReactElement {
  const { marks, range } = useTimeline();
  const placed = marks
    .map(({ at, text }) => ({ at, text, percent: percentAlong(range, at) }))
    .filter(
      ({ percent }, index, all) =>
        Math.floor(percent / MIN_DISTANCE) !== Math.floor(all[index + 1]?.percent / MIN_DISTANCE),
    );
  const top = PLOT_INSET_PX.top - (isLabelled ? LABEL_HEIGHT_PX : 0);
  return (
    <div className="chart-marks" style={{ ...PLOT_INSET_PX, top }} aria-hidden>
      {placed.map(({ at, text, percent }, index) => (
        <div key={at} style={{ left: `${percent}%`, right: `${100 - (placed[index + 1]?.percent ?? 100)}%` }}>
          {isLabelled && text}
        </div>
      ))}
    </div>
  );
}
