import type { BatchRecord, Decision, LatencyMs } from "@millrace/shared";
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

export function batchRecord({
  id,
  operators,
  batch,
  result,
  decision,
  runStartMs,
  previousEndMs,
  endMs,
}: FinishedBatch): BatchRecord {
  const { length, transactions, durationMs, committed, aborted, timeMs, strategy, workers, redone, revoked, graph } =
    result;
  return {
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
    latencyMs: latencies(batch, length, endMs),
    timeMs,
    strategy,
    threads: workers.length,
    workers,
    redone,
    revoked,
    graph,
    decision,
  };
}

function latencies({ inputs, member, row }: TransactionBatch, length: number, endMs: number): LatencyMs {
  const arrivals =
    inputs.length === 1 && isSorted(inputs[0].arrivedMs, length)
      ? inputs[0].arrivedMs
      : new Float64Array(length).map((_, at) => inputs[member[at]].arrivedMs[row[at]]).sort();
  // The earliest arrival has waited longest.
  const percentile = (share: number): number => endMs - arrivals[length - Math.ceil(share * length)];
  return { p50: percentile(0.5), p95: percentile(0.95), p99: percentile(0.99), max: percentile(1) };
}

function isSorted(values: Float64Array, length: number): boolean {
  for (let at = 1; at < length; at++) if (values[at - 1] > values[at]) return false;
  return true;
}
