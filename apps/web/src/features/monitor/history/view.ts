import type { TimeRange } from "../../../common/chart/plot-data.ts";

const MINUTE_MS = 60_000;

/** By their names in the URL. */
export const PRESETS = {
  "1m": { label: "1 min", lengthMs: MINUTE_MS },
  "5m": { label: "5 min", lengthMs: 5 * MINUTE_MS },
  "1h": { label: "1 h", lengthMs: 60 * MINUTE_MS },
  "1d": { label: "1 day", lengthMs: 1440 * MINUTE_MS },
  all: { label: "All", lengthMs: Infinity },
};
export type Preset = keyof typeof PRESETS;

/** The part of a run that its charts show: the newest, or a fixed range. */
export type View = Preset | TimeRange;

const MAX_POINTS = 240;
const MIN_LENGTH_MS = 10;
/** A live chart gains a point for each report at most. */
const MIN_LIVE_STEP_MS = 256;

/** Null if the URL names none, or names it wrongly. */
export function viewIn(search: URLSearchParams): View | null {
  const [fromAt, toAt] = [search.get("from"), search.get("to")].map((text) => Number(text ?? NaN));
  if (fromAt >= 0 && toAt > fromAt && toAt <= Number.MAX_SAFE_INTEGER) return { fromAt, toAt };
  const last = search.get("last") ?? "";
  return Object.hasOwn(PRESETS, last) ? (last as Preset) : null;
}

/** The batch table follows the view, so it goes back to its first page. */
export function withView(search: URLSearchParams, view: View | null): URLSearchParams {
  const changed = new URLSearchParams(search);
  for (const name of ["from", "to", "last", "page"]) changed.delete(name);
  if (typeof view === "string") changed.set("last", view);
  else if (view) {
    changed.set("from", String(Math.floor(view.fromAt)));
    changed.set("to", String(Math.ceil(view.toAt)));
  }
  return changed;
}

export function rangeOf(view: View, extent: TimeRange): TimeRange {
  if (typeof view !== "string") return view;
  return { fromAt: Math.max(extent.fromAt, extent.toAt - PRESETS[view].lengthMs), toAt: extent.toAt };
}

/** A power of two, so that points stay as they are while the range moves on. */
export function stepFor({ fromAt, toAt }: TimeRange, isLive: boolean): number {
  return 2 ** Math.ceil(Math.log2(Math.max(isLive ? MIN_LIVE_STEP_MS : 1, (toAt - fromAt) / MAX_POINTS)));
}

/** The view of this length around a moment, moved to lie within the run. */
export function viewAround(centerAt: number, lengthMs: number, extent: TimeRange): View {
  const length = Math.max(MIN_LENGTH_MS, lengthMs);
  if (length >= extent.toAt - extent.fromAt) return "all";
  const fromAt = Math.max(extent.fromAt, Math.min(centerAt - length / 2, extent.toAt - length));
  return { fromAt, toAt: fromAt + length };
}
