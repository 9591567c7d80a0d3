import type { BatchSummary, FailureCount, Failures, SourceLocation } from "@millrace/shared";
import { NONE } from "../graph/graph.ts";
import { describeTransaction, outcomeOf, type SettledGraph } from "./describe-graph.ts";
import type { IndexedGraph } from "./select-part.ts";

/** A reason may hold a key or an amount, so there may be as many as transactions. */
const MAX_LISTED = 12;

export interface Mishap {
  readonly transaction: number;
  readonly reason: string;
  readonly location: SourceLocation | null;
}

export function summarizeBatch(
  { settled, index, keys }: IndexedGraph,
  thrown: readonly Mishap[],
): Omit<BatchSummary, "batch"> {
  const { batch, attempts, sites, run, earlyFailures } = settled;
  const { failedAt, site } = attempts.graph;
  if (run.statistics === null) throw new Error("The rebuilt graph was not measured");
  const aborts: Mishap[] = [];
  let duplicates = 0;
  for (let transaction = 0; transaction < batch.length; transaction++) {
    const { reason, skipped } = outcomeOf(settled, transaction);
    if (skipped === "duplicate") duplicates++;
    if (skipped !== null || reason === null) continue;
    const vertex = failedAt[transaction];
    const failure = vertex === NONE ? earlyFailures.get(transaction) : attempts.results.failureOf(vertex);
    const { location } = vertex === NONE ? sites.group.members[batch.member[transaction]] : sites.steps[site[vertex]];
    if (failure?.stack === null) aborts.push({ transaction, reason, location });
  }
  const errors = thrown.filter(({ transaction }) => outcomeOf(settled, transaction).skipped !== "not due");
  return {
    transactions: batch.length,
    duplicates,
    statistics: run.statistics,
    criticalKey: keys.commonest(index.criticalPath),
    aborts: countAlike(settled, aborts),
    errors: countAlike(settled, errors),
  };
}

function countAlike(settled: SettledGraph, mishaps: readonly Mishap[]): Failures {
  const counts = new Map<string, Mishap & Pick<FailureCount, "count">>();
  for (const mishap of mishaps) {
    const name = `${settled.batch.member[mishap.transaction]}:${mishap.location?.line}:${mishap.reason}`;
    const alike = counts.get(name);
    if (alike) alike.count++;
    else counts.set(name, { ...mishap, count: 1 });
  }
  const commonest = [...counts.values()].sort((a, b) => b.count - a.count).slice(0, MAX_LISTED);
  return {
    total: mishaps.length,
    commonest: commonest.map((first) => {
      const { operator, event } = describeTransaction(settled, first.transaction);
      return { ...first, operator, event };
    }),
  };
}
