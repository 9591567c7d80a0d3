import type { BatchRecord } from "@millrace/shared";
import type { Report } from "./protocol.ts";
import { sample } from "./sample.ts";

const MAX_HISTORY = 1000;
const NEWEST_PER_REPORT = 10;
const SPARKLINE_POINTS = 40;

/**
 * Chooses the batch records that leave a run's process. The history is every `stride`th batch, and the stride doubles
 * whenever that would be too many, so a run of any length is covered evenly. The newest few go too, for live charts.
 */
export class BatchHistory {
  private stride = 1;
  private history: BatchRecord[] = [];
  private newest: BatchRecord[] = [];
  private wanted: BatchRecord[] = [];
  private reportedUpTo = 0;

  add(record: BatchRecord): void {
    if (this.newest.push(record) > NEWEST_PER_REPORT) this.newest.shift();
    if (!this.isOnStride(record) || this.history.push(record) <= MAX_HISTORY) return;
    this.stride *= 2;
    this.history = this.history.filter((kept) => this.isOnStride(kept));
  }

  /** Puts a record in the next report whether or not it would have been chosen. */
  include(record: BatchRecord): void {
    this.wanted.push(record);
  }

  take(): Pick<Report, "batches" | "stride" | "sparkline"> {
    const unreported = this.history.filter(({ id }) => id > this.reportedUpTo);
    const batches = [...new Set([...unreported, ...this.newest, ...this.wanted])].sort((a, b) => a.id - b.id);
    this.reportedUpTo = this.newest.at(-1)?.id ?? this.reportedUpTo;
    this.newest = [];
    this.wanted = [];
    const sparkline = sample(this.history, SPARKLINE_POINTS).map(({ throughput }) => Math.round(throughput));
    return { batches, stride: this.stride, sparkline };
  }

  private isOnStride({ id }: BatchRecord): boolean {
    return (id - 1) % this.stride === 0;
  }
}
