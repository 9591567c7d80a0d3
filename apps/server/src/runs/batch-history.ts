import type { BatchRecord } from "@millrace/shared";
import type { Report } from "./protocol.ts";
import { sample } from "./sample.ts";

const MAX_HISTORY = 1000;
const NEWEST_PER_REPORT = 10;
const SPARKLINE_POINTS = 40;

type Point = Pick<BatchRecord, "id" | "throughput">;

export interface SavedHistory {
  stride: number;
  points: Point[];
  /** The id of the last batch, or 0. */
  latest: number;
}

/**
 * Chooses the batch records that leave a run's process. The history is every `stride`th batch, and the stride doubles
 * whenever that would be too many, so a run of any length is covered evenly. The newest few go too, for live charts.
 */
export class BatchHistory {
  private stride: number;
  private points: Point[];
  private latest: number;
  private unreported: BatchRecord[] = [];
  private newest: BatchRecord[] = [];
  private wanted: BatchRecord[] = [];

  constructor({ stride, points, latest }: SavedHistory = { stride: 1, points: [], latest: 0 }) {
    this.stride = stride;
    this.points = [...points];
    this.latest = latest;
  }

  add(record: BatchRecord): void {
    this.latest = record.id;
    if (this.newest.push(record) > NEWEST_PER_REPORT) this.newest.shift();
    if (!this.isOnStride(record)) return;
    this.unreported.push(record);
    if (this.points.push({ id: record.id, throughput: record.throughput }) <= MAX_HISTORY) return;
    this.stride *= 2;
    this.points = this.points.filter((kept) => this.isOnStride(kept));
    this.unreported = this.unreported.filter((kept) => this.isOnStride(kept));
  }

  /** Puts a record in the next report whether or not it would have been chosen. */
  include(record: BatchRecord): void {
    this.wanted.push(record);
  }

  take(): Pick<Report, "batches" | "stride" | "sparkline"> {
    const chosen = [this.unreported, this.newest, this.wanted].flatMap((records) => records.splice(0));
    const batches = [...new Set(chosen)].sort((a, b) => a.id - b.id);
    const sparkline = sample(this.points, SPARKLINE_POINTS).map(({ throughput }) => Math.round(throughput));
    return { batches, stride: this.stride, sparkline };
  }

  save(): SavedHistory {
    return { stride: this.stride, points: [...this.points], latest: this.latest };
  }

  private isOnStride({ id }: Point): boolean {
    return (id - 1) % this.stride === 0;
  }
}
