import type { BatchRecord } from "@millrace/shared";
import { useQuery } from "@tanstack/react-query";
import type { BatchOverview } from "millrace/router";
import { isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { useRun } from "../runs/run-layout.tsx";

/** A live run sends a batch's record with its next report after the batch is opened. */
const RECORD_RETRY_MS = 250;
const RECORD_TRIES = 8;
const RETAINED_INTERVAL_MS = 2000;

/** Each is undefined while it loads, and null if it isn't kept. */
export interface Batch {
  record: BatchRecord | null | undefined;
  summary: BatchOverview | null | undefined;
  error: { message: string } | null;
}

export function useBatch(batch: number): Batch {
  const run = useRun();
  const address = { runId: run.id, batch };
  const summary = useQuery(
    trpc.batches.summary.queryOptions(address, { staleTime: ({ state }) => (state.data ? Infinity : 0) }),
  );
  // Once found, the record stays even if the history is thinned.
  const record = useQuery(
    trpc.history.batch.queryOptions(address, {
      staleTime: ({ state }) => (state.data ? Infinity : 0),
      refetchInterval: ({ state }) =>
        isActive(run) && !state.data && state.dataUpdateCount < RECORD_TRIES && RECORD_RETRY_MS,
    }),
  );
  return { record: record.isError ? null : record.data, summary: summary.data, error: summary.error };
}

/** The nearest retained batches on either side. */
export function useNeighbours(batch: number): { previous?: number; next?: number; isKnown: boolean } {
  const run = useRun();
  const { data, isPending } = useQuery(
    trpc.runs.retained.queryOptions({ id: run.id }, { refetchInterval: isActive(run) && RETAINED_INTERVAL_MS }),
  );
  return { previous: data?.findLast((id) => id < batch), next: data?.find((id) => id > batch), isKnown: !isPending };
}
