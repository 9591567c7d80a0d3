import { latencyBucketOf, type Latencies } from "@millrace/shared";

/** Gathers the latencies of rows that an operator is done with. */
export class LatencyCounter {
  private readonly counts = new Map<number, number>();
  private maxMs = 0;

  add(arrivedMs: Float64Array, nowMs: number): void {
    const { counts } = this;
    // Rows mostly arrive together.
    for (let from = 0, to = 0; from < arrivedMs.length; from = to) {
      while (++to < arrivedMs.length && arrivedMs[to] === arrivedMs[from]);
      const latencyMs = nowMs - arrivedMs[from];
      const bucket = latencyBucketOf(latencyMs);
      counts.set(bucket, (counts.get(bucket) ?? 0) + to - from);
      if (latencyMs > this.maxMs) this.maxMs = latencyMs;
    }
  }

  /** Those since the last call; null if there are none. */
  take(): Latencies | null {
    const { counts, maxMs } = this;
    if (counts.size === 0) return null;
    const histogram = [...counts].sort(([a], [b]) => a - b);
    counts.clear();
    this.maxMs = 0;
    return { histogram, maxMs };
  }
}
