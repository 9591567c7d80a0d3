import type { QueryKey } from "@tanstack/react-query";
import type { ComparisonEvent, ComparisonSummary } from "millrace/router";
import { queryClient, trpc } from "./trpc.ts";

/** The revision last heard of each comparison that is under way. */
const revisions = new Map<number, number>();

/** Puts progress straight into the cache, and gives the queries that have gone stale. A result is too large to send. */
export function applyComparison({ id, comparison }: ComparisonEvent): QueryKey[] {
  const [lists, detail] = [trpc.comparisons.list.queryKey(), trpc.comparisons.get.queryKey({ id })];
  const isStale = comparison === null || revisions.get(id) !== comparison.revision;
  if (comparison?.endedAt === null) revisions.set(id, comparison.revision);
  else revisions.delete(id);
  if (comparison === null || isStale) return [lists, detail];
  queryClient.setQueriesData<ComparisonSummary[]>({ queryKey: lists }, (all) =>
    all?.map((other) => (other.id === id ? comparison : other)),
  );
  queryClient.setQueryData(detail, (known) => known && { ...known, progress: comparison.progress });
  return [];
}
