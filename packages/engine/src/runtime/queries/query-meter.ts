import {
  latencyBucketOf,
  type LatencyHistogram,
  type LatencyMs,
  type QueryRecord,
  type SchedulerName,
} from "@millrace/shared";

/** What all of a run's query operators add up to, over the stretch of time since the last record. */
export class QueryMeter {
  rowsIn = 0;
  rowsOut = 0;
  queuedBytes = 0;
  synopsisBytes = 0;
  private peakQueuedBytes = 0;
  private latencies: { rows: number; latencyMs: number }[] = [];

  /** Times count from the run's start. */
  constructor(public sinceMs: number) {}

  queued(changeBytes: number): void {
    this.queuedBytes += changeBytes;
    if (this.queuedBytes > this.peakQueuedBytes) this.peakQueuedBytes = this.queuedBytes;
  }

  /** These rows have left a query, or have led to nothing. */
  finished(rows: number, latencyMs: number): void {
    this.latencies.push({ rows, latencyMs });
  }

  /** Ends the stretch, and begins the next. */
  takeRecord(endedAtMs: number, scheduler: SchedulerName): [QueryRecord, LatencyHistogram] {
    const { rowsIn, rowsOut, queuedBytes, peakQueuedBytes, synopsisBytes } = this;
    const durationMs = endedAtMs - this.sinceMs;
    const throughput = rowsIn === 0 ? 0 : (1000 * rowsIn) / durationMs;
    const latencyMs = this.percentiles();
    const histogram = this.histogram();
    this.rowsIn = this.rowsOut = 0;
    this.peakQueuedBytes = queuedBytes;
    this.latencies = [];
    this.sinceMs = endedAtMs;
    const record = {
      endedAtMs,
      durationMs,
      scheduler,
      rowsIn,
      rowsOut,
      throughput,
      latencyMs,
      queuedBytes,
      peakQueuedBytes,
      synopsisBytes,
    };
    return [record, histogram];
  }

  private histogram(): LatencyHistogram {
    const counts = new Map<number, number>();
    for (const { rows, latencyMs } of this.latencies) {
      const bucket = latencyBucketOf(latencyMs);
      if (rows > 0) counts.set(bucket, (counts.get(bucket) ?? 0) + rows);
    }
    return [...counts].sort(([a], [b]) => a - b);
  }

  private percentiles(): LatencyMs | null {
    const sorted = this.latencies.sort((a, b) => a.latencyMs - b.latencyMs);
    const total = sorted.reduce((sum, { rows }) => sum + rows, 0);
    const percentile = (share: number): number => {
      let seen = 0;
      return sorted.find(({ rows }) => (seen += rows) >= share * total)?.latencyMs ?? 0;
    };
    return total === 0
      ? null
      : { p50: percentile(0.5), p95: percentile(0.95), p99: percentile(0.99), max: percentile(1) };
  }
}
