import type { HistoryPoint } from "millrace/router";
import type { ReactElement } from "react";
import type { TimeRange } from "../../../common/chart/plot-data.ts";
import { formatMoment } from "../../../common/chart/units.ts";
import { countOf, formatCount, formatDuration } from "../../../common/format.ts";
import { middleOf, percentAlong } from "./moves.ts";
import { useTimeline } from "./use-history.ts";

const MAX_MARKS = 2;

export function describeTime({ fromAt, toAt }: TimeRange): string {
  return `${formatMoment(fromAt, toAt - fromAt)} for ${formatDuration(toAt - fromAt)}`;
}

/** Says which stretch of the run the cursor is on. The figures are in each chart's legend. */
export function PointTip({ point }: { point: HistoryPoint }): ReactElement {
  const { range, marks } = useTimeline();
  const { batches, fromAt, toAt } = point;
  const percent = percentAlong(range, middleOf(point));
  const own = marks.filter(({ at }) => at >= fromAt && at <= toAt).slice(-MAX_MARKS);
  return (
    <div className="chart-tip" style={percent < 50 ? { left: `${percent}%` } : { right: `${100 - percent}%` }}>
      <b>{describeTime(point)}</b>
      {own.map(({ text }, index) => (
        <div key={index}>{text}</div>
      ))}
      {batches && (
        <div>
          {countOf(batches.count, "batch", "batches")}: {Object.keys(batches.strategies).join(", ")}
        </div>
      )}
      {batches?.slowest && (
        <div className="chart-tip-action">
          Click to open {batches.count > 1 ? "the slowest, " : "batch "}#{formatCount(batches.slowest.id)}
        </div>
      )}
    </div>
  );
}
