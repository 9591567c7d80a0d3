import { useDocumentVisibility } from "@mantine/hooks";
import type { QueryKey } from "@tanstack/react-query";
import { useSubscription } from "@trpc/tanstack-react-query";
import type { LiveEvent, RunStatus, RunSummary } from "millrace/router";
import { useEffect, useState } from "react";
import { applyComparison } from "./live-comparisons.ts";
import { queryClient, trpc } from "./trpc.ts";

const RETRY_MS = 3000;

export function isActive({ status }: { status: RunStatus }): boolean {
  return status !== "finished" && status !== "stopped" && status !== "failed" && status !== "interrupted";
}

/** Whether a run has state that the job can go on from. */
export function canContinue({ isDurable, status, health }: RunSummary): boolean {
  return isDurable && status !== "finished" && (health !== null || isActive({ status }));
}

/** The status last heard of each run that is under way. */
const activeStatuses = new Map<number, RunStatus>();

/** An answer that is still on its way may be older than the news, so it is dropped and asked for again. */
export async function refresh(...queryKeys: QueryKey[]): Promise<void> {
  await Promise.all(
    queryKeys.map(async (queryKey) => {
      await queryClient.cancelQueries({ queryKey });
      await queryClient.invalidateQueries({ queryKey });
    }),
  );
}

/** Of one run, or of all. A batch's graph never changes, so it is left out. */
function runKeys(id?: number): QueryKey[] {
  const { get, queries, flow, retained, output, relation, problems } = trpc.runs;
  const history = [trpc.history.range, trpc.history.latest, trpc.history.batches, trpc.history.batch];
  const data = [trpc.data.table, trpc.data.aborts, trpc.data.latestProblems];
  const [byId, byRun] = id === undefined ? [] : [{ id }, { runId: id }];
  return [
    ...[get, queries, flow, retained, output, relation, problems].map((query) => query.queryKey(byId)),
    ...[...history, ...data].map((query) => query.queryKey(byRun)),
  ];
}

function applyRun(run: RunSummary): void {
  const { id, jobId } = run;
  const listKey = trpc.runs.list.queryKey({ jobId });
  queryClient.setQueryData(trpc.jobs.list.queryKey(), (jobs) =>
    jobs?.map((job) => (job.id === jobId && id >= (job.lastRun?.id ?? 0) ? { ...job, lastRun: run } : job)),
  );
  queryClient.setQueryData(listKey, (runs) => runs?.map((other) => (other.id === id ? run : other)));
  queryClient.setQueryData(trpc.runs.get.queryKey({ id }), (detail) => detail && { ...detail, ...run });

  if (activeStatuses.get(id) !== run.status) void refresh(trpc.jobs.list.queryKey(), listKey, ...runKeys(id));
  if (isActive(run)) activeStatuses.set(id, run.status);
  else activeStatuses.delete(id);
}

function applyEvent(event: LiveEvent): void {
  if (event.kind === "run") return applyRun(event.run);
  if (event.kind === "comparison") return void refresh(...applyComparison(event));
  if (event.kind === "connected") void refresh(trpc.comparisons.pathKey());
  if (event.kind === "job") void refresh(trpc.comparisons.appliedSettings.queryKey({ jobId: event.jobId }));
  if (event.kind === "queries") return void refresh(...runKeys(event.runId));
  if (event.kind !== "job") void refresh(trpc.connections.list.queryKey());
  if (event.kind !== "connections")
    void refresh(trpc.jobs.pathKey(), trpc.versions.list.queryKey(), trpc.runs.list.queryKey(), trpc.backups.pathKey());
  if (event.kind === "connected") void refresh(...runKeys());
}

/**
 * Keeps every query fresh from the tab's one subscription, and says whether that is cut off. A hidden tab lets go of
 * it, since a browser allows only six connections to a host.
 */
export function useLiveUpdates(): { disconnected: boolean } {
  const enabled = useDocumentVisibility() === "visible";
  const { error, status, reset } = useSubscription(
    trpc.live.subscriptionOptions(undefined, { enabled, onData: applyEvent }),
  );
  // The browser tries again by itself only until a server refuses, as one with a new token does.
  useEffect(() => {
    const timer = status === "error" ? setTimeout(reset, RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [status, reset, error]);
  const [disconnected, setDisconnected] = useState(false);
  const isCutOff = error !== null || (disconnected && status !== "pending");
  if (isCutOff !== disconnected) setDisconnected(isCutOff);
  return { disconnected };
}
