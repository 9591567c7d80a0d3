import type { ReplaySettings } from "@millrace/shared";
import { skipToken, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { trpc } from "../../../api/trpc.ts";
import { useRun } from "../../runs/run-layout.tsx";
import { Playback } from "./playback.ts";

export interface Recording {
  /** Undefined until it is recorded. */
  playback: Playback | undefined;
  problem: string | null;
  recordAgain: () => void;
}

export function useRecording(batch: number, settings: ReplaySettings | undefined): Recording {
  const runId = useRun().id;
  // A trace can take megabytes, so it is let go with its pane.
  const { data, error, isFetching, refetch } = useQuery(
    trpc.batches.replay.queryOptions(settings ? { runId, batch, ...settings } : skipToken, {
      staleTime: Infinity,
      gcTime: 0,
      structuralSharing: false,
    }),
  );
  const playback = useMemo(
    () => (data && !isFetching && !error ? new Playback(data) : undefined),
    [data, isFetching, error],
  );
  const problem = isFetching ? null : (error?.message ?? (data === null ? "The batch is no longer retained." : null));
  return { playback, problem, recordAgain: () => void refetch() };
}
