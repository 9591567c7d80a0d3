import type { BatchRecord } from "@millrace/shared";
import { useQuery } from "@tanstack/react-query";
import type { RunSummary } from "millrace/router";
import { isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";

/** How often what the subscription doesn't carry is asked for while a run is under way. */
export const POLL_INTERVAL_MS = 1000;

interface Batches {
  /** Undefined while loading. */
  records: BatchRecord[] | undefined;
  /** The ids of the batches whose graphs can be opened. */
  retained: number[] | undefined;
  error: { message: string } | null;
}

export function useBatches(run: RunSummary): Batches {
  const records = useQuery(trpc.runs.batches.queryOptions({ id: run.id }, { structuralSharing: false }));
  const retained = useQuery(
    trpc.runs.retained.queryOptions({ id: run.id }, { refetchInterval: isActive(run) && POLL_INTERVAL_MS }),
  );
  // A job that is stuck can't say what it retains, which is no reason to hide the rest.
  return {
    records: records.data,
    retained: retained.data ?? (retained.isError ? [] : undefined),
    error: records.error,
  };
}
