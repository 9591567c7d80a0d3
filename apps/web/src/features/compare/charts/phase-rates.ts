import type { BatchPoint } from "@millrace/shared";

/** Transactions a second between two counts of them. A batch that crosses a bound counts for its part inside. */
export function rateBetween(batches: BatchPoint[], from: number, to: number): number | null {
  let [start, count, seconds] = [0, 0, 0];
  for (const { transactions, throughput } of batches) {
    const inside = Math.min(to, transactions) - Math.max(from, start);
    if (inside > 0) [count, seconds] = [count + inside, seconds + inside / throughput];
    start = transactions;
  }
  return count > 0 ? count / seconds : null;
}
