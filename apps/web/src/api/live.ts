import { useDocumentVisibility } from "@mantine/hooks";
import type { QueryKey } from "@tanstack/react-query";
import { useSubscription } from "@trpc/tanstack-react-query";
import type { LiveEvent, RunStatus, RunSummary } from "millrace/router";
import { appendToHistory } from "./batch-history.ts";
import { queryClient, trpc } from "./trpc.ts";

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
  const { get, batches, samples, queries, retained, output, relation, problems } = trpc.runs;
  return [get, batches, samples, queries, retained, output, relation, problems].map((query) =>
    query.queryKey(id === undefined ? undefined : { id }),
  );
}

function applyRun({ run, batches, samples }: Extract<LiveEvent, { kind: "run" }>): void {
  const { id, jobId } = run;
  const listKey = trpc.runs.list.queryKey({ jobId });
  queryClient.setQueryData(trpc.jobs.list.queryKey(), (jobs) =>
    jobs?.map((job) => (job.id === jobId && id >= (job.lastRun?.id ?? 0) ? { ...job, lastRun: run } : job)),
  );
  queryClient.setQueryData(listKey, (runs) => runs?.map((other) => (other.id === id ? run : other)));
  queryClient.setQueryData(trpc.runs.get.queryKey({ id }), (detail) => detail && { ...detail, ...run });
  queryClient.setQueryData(
    trpc.runs.batches.queryKey({ id }),
    (history) => history && appendToHistory(history, batches),
  );
  queryClient.setQueryData(
    trpc.runs.samples.queryKey({ id }),
    (history) => history && appendToHistory(history, samples),
  );

  if (activeStatuses.get(id) !== run.status) void refresh(trpc.jobs.list.queryKey(), listKey, ...runKeys(id));
  if (isActive(run)) activeStatuses.set(id, run.status);
  else activeStatuses.delete(id);
}

function applyEvent(event: LiveEvent): void {
  if (event.kind === "run") return applyRun(event);
  if (event.kind === "queries") return void refresh(...runKeys(event.runId));
  if (event.kind !== "job") void refresh(trpc.connections.list.queryKey());
  if (event.kind !== "connections")
    void refresh(trpc.jobs.pathKey(), trpc.runs.list.queryKey(), trpc.backups.pathKey());
  if (event.kind === "connected") void refresh(...runKeys());
}

/**
 * Keeps every query fresh from the tab's one subscription, and says whether that is cut off. A hidden tab lets go of
 * it, since a browser allows only six connections to a host.
 */
export function useLiveUpdates(): { disconnected: boolean } {
  const enabled = useDocumentVisibility() === "visible";
  const { error } = useSubscription(trpc.live.subscriptionOptions(undefined, { enabled, onData: applyEvent }));
  return { disconnected: error !== null };
}
