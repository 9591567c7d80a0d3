import type { Decision, DependencyCounts } from "@millrace/shared";
import type { BatchResult } from "../group-executor.ts";

/** What running an operation as a vertex adds to its useful time: versions, results, and its share of the commit. */
const VERTEX_USEFUL_US = 0.09;
/** Ratios from a smaller batch say little. */
const TELLING_BATCH = 100;

/** The features of a group's recent batches, as measured. Those of the graph date from the last batch that built one. */
export class Workload {
  /** What a transaction costs on one thread. */
  transactionUs: number | null = null;
  /** The share of that in the job's functions. The rest is the engine's, and a graph gains nothing on it. */
  functionShare = 0;
  operationsPerTransaction = 1;
  transactionsPerBatch = 1;
  abortRatio: number | null = null;
  dependencies: DependencyCounts | null = null;
  skew: number | null = null;
  cycleRatio: number | null = null;
  maxSpeedup: number | null = null;
  private lastSampleUs = Infinity;

  /** `cpuMs` is the processor time of a serial batch, which another process's load doesn't inflate. */
  observe(result: BatchResult, cpuMs: number): void {
    const { length, graph, operations } = result;
    this.transactionsPerBatch = length;
    if (operations > 0) this.operationsPerTransaction = operations / length;
    const sampleUs =
      result.strategy === "serial"
        ? (1000 * Math.min(result.durationMs, cpuMs)) / length
        : (1000 * result.timeMs.useful * result.workers.length) / length -
          VERTEX_USEFUL_US * this.operationsPerTransaction;
    // One slow batch is a pause or a compilation; two are a change.
    this.transactionUs = Math.max(0.01, Math.min(sampleUs, this.lastSampleUs));
    this.lastSampleUs = sampleUs;
    if (result.functionMs !== null && result.strategy === "serial") {
      const share = Math.min(1, (1000 * result.functionMs * this.operationsPerTransaction) / sampleUs);
      this.functionShare = (this.functionShare + share) / 2;
    }
    const weight = this.abortRatio === null ? 1 : Math.min(1, length / TELLING_BATCH);
    this.abortRatio = weight * (result.aborted / length) + (1 - weight) * (this.abortRatio ?? 0);
    if (graph === null || graph.operations === 0) return;
    const { td, pd, ld } = graph.dependencies;
    this.dependencies = { td: td / length, pd: pd / length, ld: ld / length };
    this.skew = (graph.hottestKeys[0]?.operations ?? 0) / graph.operations;
    this.maxSpeedup = graph.maxSpeedup;
    if (result.chainCuts !== null) this.cycleRatio = result.chainCuts / graph.operations;
  }

  get operationCostUs(): number | null {
    return this.transactionUs === null ? null : this.transactionUs / this.operationsPerTransaction;
  }

  get inputs(): Decision["inputs"] {
    const { operationCostUs, abortRatio, dependencies, skew, cycleRatio, maxSpeedup } = this;
    return { operationCostUs, abortRatio, dependencies, skew, cycleRatio, maxSpeedup };
  }
}
