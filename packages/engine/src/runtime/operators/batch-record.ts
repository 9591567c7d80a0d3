import { histogramOfSorted, type BatchRecord, type Decision, type LatencyHistogram } from "@millrace/shared";
import type { BatchResult } from "../../transactions/group-executor.ts";
import { timeOf, type TransactionBatch } from "../../transactions/transaction-batch.ts";

export interface FinishedBatch {
  readonly id: number;
  readonly operators: string[];
  readonly batch: TransactionBatch;
  readonly result: BatchResult;
  readonly decision: Decision | null;
  /** On the same clock as the events' arrival. */
  readonly runStartMs: number;
  readonly previousEndMs: number;
  readonly endMs: number;
}

export function measureBatch({
  id,
  operators,
  batch,
  result,
  decision,
  runStartMs,
  previousEndMs,
  endMs,
}: FinishedBatch): [BatchRecord, LatencyHistogram] {
  const { length, transactions, durationMs, committed, aborted, timeMs, strategy, workers, redone, revoked, graph } =
    result;
  const arrivals = sortedArrivals(batch, length);
  // The earliest arrival has waited longest.
  const latencyMsAt = (rank: number): number => endMs - arrivals[length - 1 - rank];
  const percentile = (share: number): number => latencyMsAt(Math.ceil(share * length) - 1);
  const record = {
    id,
    operators,
    endedAtMs: endMs - runStartMs,
    durationMs,
    firstTs: timeOf(batch, 0),
    lastTs: timeOf(batch, length - 1),
    transactions,
    committed,
    aborted,
    throughput: (1000 * transactions) / Math.max(endMs - previousEndMs, durationMs),
    latencyMs: { p50: percentile(0.5), p95: percentile(0.95), p99: percentile(0.99), max: percentile(1) },
    timeMs,
    strategy,
    threads: workers.length,
    workers,
    redone,
    revoked,
    graph,
    decision,
  };
  return [record, histogramOfSorted(length, latencyMsAt)];
}

function sortedArrivals({ inputs, member, row }: TransactionBatch, length: number): Float64Array {
  return inputs.length === 1 && isSorted(inputs[0].arrivedMs, length)
    ? inputs[0].arrivedMs
    : new Float64Array(length).map((_, at) => inputs[member[at]].arrivedMs[row[at]]).sort();
}

function isSorted(values: Float64Array, length: number): boolean {
  for (let at = 1; at < length; at++) if (values[at - 1] > values[at]) return false;
  return true;
}
