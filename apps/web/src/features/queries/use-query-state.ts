import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { QueryState, RunDetail } from "millrace/router";
import { isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";
import { traitsOf } from "../runs/job-traits.ts";
import { POLL_INTERVAL_MS } from "../runs/polling.ts";

/** It has no data for a run without queries. */
export function useQueryState(run: RunDetail): UseQueryResult<QueryState, { message: string }> {
  const enabled = traitsOf(run.description).queries;
  return useQuery(
    trpc.runs.queries.queryOptions({ id: run.id }, { enabled, refetchInterval: isActive(run) && POLL_INTERVAL_MS }),
  );
}
