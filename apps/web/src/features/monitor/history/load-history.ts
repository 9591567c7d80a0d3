import type { HistoryRange } from "millrace/router";
import type { TimeRange } from "../../../common/chart/plot-data.ts";
import { rangeOf, stepFor, type View } from "./view.ts";

export interface LoadedHistory extends HistoryRange {
  stepMs: number;
}

/** One run's routes. */
export interface HistorySource {
  extent(): Promise<HistoryRange["extent"]>;
  range(request: Partial<TimeRange> & { stepMs: number }): Promise<HistoryRange>;
}

/** Null if the news doesn't fit on, as when the server has merged the last point with older ones meanwhile. */
function extended(before: LoadedHistory, news: HistoryRange, range: TimeRange): LoadedHistory | null {
  const { fromAt } = before.points[before.points.length - 1];
  if (news.points.at(0)?.fromAt !== fromAt) return null;
  return {
    points: [...before.points.slice(0, -1), ...news.points].filter(({ toAt }) => toAt > range.fromAt),
    marks: [...before.marks.filter(({ at }) => at < fromAt), ...news.marks].filter(({ at }) => at >= range.fromAt),
    extent: news.extent,
    stepMs: before.stepMs,
  };
}

/** Loads a view's points, a few hundred at most. Given what it loaded before, it asks only for the last one and on. */
export async function loadHistory(
  source: HistorySource,
  view: View,
  isLive: boolean,
  before?: LoadedHistory,
): Promise<LoadedHistory> {
  const isFixed = typeof view !== "string";
  const toAt = isFixed ? view.toAt : undefined;
  const last = before?.points.at(-1);
  const news = before && last && (await source.range({ fromAt: last.fromAt, toAt, stepMs: before.stepMs }));
  const extent = news ? news.extent : await source.extent();
  if (!extent) return { points: [], marks: [], extent, stepMs: 1 };
  const range = rangeOf(view, extent);
  const stepMs = stepFor(range, isLive && !isFixed);
  const joined = before?.stepMs === stepMs && news && extended(before, news, range);
  return joined || { ...(await source.range({ fromAt: range.fromAt, toAt, stepMs })), stepMs };
}
