import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { HistoryMark, HistoryPoint, RunSummary } from "millrace/router";
import { createContext, use, useMemo, useState } from "react";
import { useNavigate, useSearchParams } from "react-router";
import { isActive } from "../../../api/live.ts";
import { client, queryClient, trpc } from "../../../api/trpc.ts";
import type { TimeRange } from "../../../common/chart/plot-data.ts";
import { batchPath } from "../../../common/paths.ts";
import { POLL_INTERVAL_MS } from "../../runs/polling.ts";
import { Cursor } from "./cursor.ts";
import { loadHistory, type HistorySource, type LoadedHistory } from "./load-history.ts";
import { rangeOf, viewIn, withView, type View } from "./view.ts";

const MAX_POLL_INTERVAL_MS = 15_000;

/** The time axis that a run's charts share, and what lies on it. */
export interface Timeline {
  points: readonly HistoryPoint[];
  marks: readonly HistoryMark[];
  view: View;
  range: TimeRange;
  /** The range ends in the present, and moves on with it. */
  isFollowing: boolean;
  /** Of the whole run. */
  extent: TimeRange;
  cursor: Cursor;
  /** Null goes back to the default. */
  show: (view: View | null) => void;
  openBatch: (id: number) => void;
}

export const TimelineContext = createContext<Timeline | null>(null);

export function useTimeline(): Timeline {
  return use(TimelineContext)!;
}

function pollIntervalMs(view: View, loaded: LoadedHistory | undefined): number | false {
  if (typeof view !== "string" && view.toAt < (loaded?.extent?.toAt ?? 0)) return false;
  return Math.min(MAX_POLL_INTERVAL_MS, Math.max(POLL_INTERVAL_MS, (loaded?.stepMs ?? 0) / 4));
}

/** The history that the URL asks for. It is undefined while it loads, and null while the run has none. */
export function useHistory(run: RunSummary): { timeline?: Timeline | null; error: { message: string } | null } {
  const { id: runId, jobId, number } = run;
  const isLive = isActive(run);
  const [search, setSearch] = useSearchParams();
  const navigate = useNavigate();
  const [cursor] = useState(() => new Cursor());
  const view = useMemo(() => viewIn(search) ?? (isLive ? "5m" : "all"), [search, isLive]);
  const source: HistorySource = {
    extent: () => client.history.extent.query({ runId }),
    range: (request) => client.history.range.query({ runId, ...request }),
  };
  const { data, error } = useQuery<LoadedHistory>({
    queryKey: [...trpc.history.range.queryKey({ runId }), view],
    queryFn: ({ queryKey }) => {
      // A run that has gone back to a snapshot gives the batch ids of earlier points to other batches.
      const before = queryClient.getQueryState<LoadedHistory>(queryKey);
      return loadHistory(source, view, isLive, before?.isInvalidated ? undefined : before?.data);
    },
    refetchInterval: ({ state }) => isLive && pollIntervalMs(view, state.data),
    placeholderData: keepPreviousData,
    structuralSharing: false,
  });

  const timeline = useMemo((): Timeline | null | undefined => {
    if (!data?.extent) return data && null;
    const range = rangeOf(view, data.extent);
    return {
      points: data.points.filter(({ fromAt, toAt }) => toAt > range.fromAt && fromAt < range.toAt),
      // A crash comes after the last figures.
      marks: data.marks.filter(({ at }) => at >= range.fromAt && (at <= range.toAt || range.toAt >= data.extent!.toAt)),
      view,
      range,
      isFollowing: isLive && typeof view === "string",
      extent: data.extent,
      cursor,
      show: (chosen) => setSearch((old) => withView(old, chosen), { preventScrollReset: true }),
      openBatch: (batch) => void navigate(batchPath({ jobId, number }, batch)),
    };
  }, [data, view, isLive, cursor, setSearch, navigate, jobId, number]);
  return { timeline, error };
}
