import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { FlinkRun, Job } from "millrace/router";
import { trpc } from "../../api/trpc.ts";

const POLL_MS = 1000;

/** A job's runs on Flink, the newest first. They are asked for again while one is under way. */
export function useFlinkRuns({ id, language }: Job): UseQueryResult<FlinkRun[], { message: string }> {
  return useQuery(
    trpc.flink.list.queryOptions(
      { jobId: id },
      {
        enabled: language === "cql",
        refetchInterval: ({ state }) => state.data?.some(({ endedAt }) => endedAt === null) && POLL_MS,
      },
    ),
  );
}

export function flinkRunPath({ jobId, number }: FlinkRun): string {
  return `/jobs/${jobId}/runs/flink/${number}`;
}
