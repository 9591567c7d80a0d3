import type { HistoryPoint } from "millrace/router";
import { useState, type KeyboardEvent, type PointerEvent, type ReactElement } from "react";
import { PLOT_INSET_PX } from "../../../common/chart/plot-options.ts";
import { usePointed } from "./cursor.ts";
import { middleOf, moveFor, openPointed, percentAlong } from "./moves.ts";
import { describeTime, PointTip } from "./point-tip.tsx";
import { useTimeline } from "./use-history.ts";
import { viewAround } from "./view.ts";

/** A shorter drag is a click. */
const MIN_DRAG_PX = 5;

interface Drag {
  fromPx: number;
  fromAt: number;
  /** Null while it is still a click. */
  toAt: number | null;
}

interface ChartSurfaceProps {
  title: string;
  /** The chart's figures at a point, in words. */
  describe: (point: HistoryPoint) => string;
}

/** Lies over a plot, and takes the pointer and the keys. To a screen reader it is a slider over the points. */
export function ChartSurface({ title, describe }: ChartSurfaceProps): ReactElement {
  const timeline = useTimeline();
  const { points, range, extent, cursor } = timeline;
  const pointed = usePointed(cursor, points);
  const [isInUse, setInUse] = useState(false);
  const [drag, setDrag] = useState<Drag | null>(null);
  const spoken = pointed ?? points.at(-1);

  function timeUnder({ currentTarget, clientX }: PointerEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return range.fromAt + Math.max(0, Math.min(1, (clientX - left) / width)) * (range.toAt - range.fromAt);
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    if (cursor.at === null) cursor.moveTo(timeUnder(event));
    setDrag({ fromPx: event.clientX, fromAt: timeUnder(event), toAt: null });
  }

  function move(event: PointerEvent): void {
    const at = timeUnder(event);
    setInUse(true);
    cursor.moveTo(at);
    if (drag) setDrag({ ...drag, toAt: Math.abs(event.clientX - drag.fromPx) < MIN_DRAG_PX ? null : at });
  }

  function release(): void {
    setDrag(null);
    if (drag?.toAt === null) openPointed(timeline);
    else if (drag) timeline.show(viewAround((drag.fromAt + drag.toAt) / 2, Math.abs(drag.toAt - drag.fromAt), extent));
  }

  function leave(): void {
    setDrag(null);
    if (isInUse) cursor.moveTo(null);
    setInUse(false);
  }

  function pressKey(event: KeyboardEvent): void {
    if (event.key === "Escape") return leave();
    const act = moveFor(event.key, event.shiftKey);
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    setInUse(true);
    act(timeline);
  }

  const dragged = drag?.toAt == null ? null : [drag.fromAt, drag.toAt].map((at) => percentAlong(range, at));
  return (
    <div
      className="chart-surface"
      style={{ ...PLOT_INSET_PX, cursor: pointed?.batches?.slowest && !dragged ? "pointer" : "crosshair" }}
      tabIndex={0}
      role="slider"
      aria-label={`Cursor of ${title}`}
      aria-valuemin={0}
      aria-valuemax={Math.max(0, points.length - 1)}
      aria-valuenow={spoken ? points.indexOf(spoken) : 0}
      aria-valuetext={spoken ? `${describeTime(spoken)}: ${describe(spoken)}` : "Nothing was measured here"}
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onPointerLeave={leave}
      onKeyDown={pressKey}
      onBlur={leave}
    >
      {pointed && <div className="chart-cursor" style={{ left: `${percentAlong(range, middleOf(pointed))}%` }} />}
      {dragged && (
        <div
          className="chart-selection"
          style={{ left: `${Math.min(...dragged)}%`, right: `${100 - Math.max(...dragged)}%` }}
        />
      )}
      {pointed && isInUse && !dragged && <PointTip point={pointed} />}
    </div>
  );
}
