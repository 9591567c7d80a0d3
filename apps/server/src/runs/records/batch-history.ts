import type { BatchRecord } from "@millrace/shared";
import type { Report } from "../protocol.ts";

const MAX_HISTORY = 1000;
const NEWEST_PER_REPORT = 10;

export interface SavedHistory {
  stride: number;
  /** The id of the last batch, or 0. */
  latest: number;
}

/**
 * Chooses the batch records that leave a run's process. The history is every `stride`th batch, and the stride doubles
 * whenever that would be too many, so a run of any length is covered evenly. The newest few go too, for the table.
 */
export class BatchHistory {
  private stride: number;
  private latest: number;
  private unreported: BatchRecord[] = [];
  private newest: BatchRecord[] = [];
  private wanted: BatchRecord[] = [];

  constructor({ stride, latest }: SavedHistory = { stride: 1, latest: 0 }) {
    this.stride = stride;
    this.latest = latest;
  }

  add(record: BatchRecord): void {
    this.latest = record.id;
    if (this.newest.push(record) > NEWEST_PER_REPORT) this.newest.shift();
    if (!this.isOnStride(record)) return;
    this.unreported.push(record);
    if (record.id <= MAX_HISTORY * this.stride) return;
    while (record.id > MAX_HISTORY * this.stride) this.stride *= 2;
    this.unreported = this.unreported.filter((kept) => this.isOnStride(kept));
  }

  /** Puts a record in the next report whether or not it would have been chosen. */
  include(record: BatchRecord): void {
    this.wanted.push(record);
  }

  take(): Pick<Report, "batches" | "stride"> {
    const chosen = [this.unreported, this.newest, this.wanted].flatMap((records) => records.splice(0));
    return { batches: [...new Set(chosen)].sort((a, b) => a.id - b.id), stride: this.stride };
  }

  save(): SavedHistory {
    return { stride: this.stride, latest: this.latest };
  }

  private isOnStride({ id }: BatchRecord): boolean {
    return (id - 1) % this.stride === 0;
  }
}
