import { MANY_NODES } from "@millrace/shared";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { RunFlow, RunSummary } from "millrace/router";
import { isActive } from "../../api/live.ts";
import { trpc } from "../../api/trpc.ts";

const POLL_INTERVAL_MS = 500;

/** Its data is null before the run's first figures. */
export function useFlow(run: RunSummary): UseQueryResult<RunFlow | null, { message: string }> {
  return useQuery(
    trpc.runs.flow.queryOptions(
      { id: run.id },
      {
        refetchInterval: ({ state }) =>
          isActive(run) && POLL_INTERVAL_MS * ((state.data?.flow.nodes.length ?? 0) > MANY_NODES ? 2 : 1),
      },
    ),
  );
}
