import { GRAPH_STRATEGIES, type GraphStrategy } from "@millrace/shared/strategies";
import type { Workload } from "./workload.ts";

/* What `adaptive` believes of a strategy before it has timed it. Rough values do, since timings replace them. */

const VERTEX_US = 0.22;
const BATCH_US = 150;
/** The hottest key's share of the operations above which a workload counts as skewed. */
const LOW_SKEW = 0.002;
const CHEAP_OPERATION_US = 40;
const MANY_ABORTS = 0.2;

/** Needs no knowledge of the graph, never waits for a particular thread, and wastes least on doomed work. */
export const SAFE_GRAPH_STRATEGY: GraphStrategy = "signal/op/eager";

/** What a graph adds to each transaction. */
export function graphOverheadUs(workload: Workload): number {
  return VERTEX_US * workload.operationsPerTransaction + BATCH_US / workload.transactionsPerBatch;
}

/** A transaction's time on a graph that allows this speed-up. */
export function expectedGraphUs(workload: Workload, speedup: number): number {
  const { transactionUs, functionShare } = workload;
  return (transactionUs ?? 0) * (1 - functionShare + functionShare / speedup) + graphOverheadUs(workload);
}

/** Whether a graph could win if all of a transaction's time were in its functions. If not, they needn't be timed. */
export function mayGraphPay(workload: Workload, threads: number): boolean {
  return (workload.transactionUs ?? Infinity) * (1 - 1 / threads) > graphOverheadUs(workload);
}

/** MorphStream's rules for the three dimensions, applied to measured features. */
export function priorStrategy(workload: Workload): GraphStrategy {
  const { dependencies, skew, cycleRatio, abortRatio, operationCostUs } = workload;
  if (dependencies === null) return SAFE_GRAPH_STRATEGY;
  const { td, pd, ld } = dependencies;
  const structured = td + pd + ld > 0.8 && (skew ?? 0) < LOW_SKEW;
  const chains = !cycleRatio && td >= 0.2 && pd <= 0.3;
  const lazy = (operationCostUs ?? 0) < CHEAP_OPERATION_US && (abortRatio ?? 0) > MANY_ABORTS;
  return `${structured ? "bfs" : "signal"}/${chains ? "chain" : "op"}/${lazy ? "lazy" : "eager"}`;
}

/** The graph strategies in the order in which they deserve a trial: the safe one, then by nearness to the prior. */
export function trialOrder(workload: Workload): GraphStrategy[] {
  const prior = priorStrategy(workload).split("/");
  const distance = (strategy: GraphStrategy): number =>
    strategy === SAFE_GRAPH_STRATEGY ? -1 : strategy.split("/").filter((part, at) => part !== prior[at]).length;
  return GRAPH_STRATEGIES.toSorted((a, b) => distance(a) - distance(b));
}
