import type { RetainedBatches } from "@millrace/engine";
import type { BatchRecord } from "@millrace/shared";
import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { RunFolder } from "./run-folder.ts";
import { sample } from "./sample.ts";

export const RETAIN_BYTES = 64 * 2 ** 20;
const MAX_OFFERED = 1000;
const MAX_SAVED_WHILE_RUNNING = 100;

/**
 * Copies retained batches from the engine's memory to the run's folder. Doing so for each would slow the job, so until
 * the run ends it is done only now and then, in case the run is killed, and for a batch that someone opens.
 */
export class BatchSaver {
  /** Sizes in bytes by batch id, in the order of saving. */
  private readonly saved = new Map<number, number>();
  private records = new Map<number, BatchRecord>();

  /** Batches after `latest` are from before a crash, and their ids will be given out again. */
  constructor(
    private readonly folder: RunFolder,
    latest: number,
    private readonly onSaved: (record: BatchRecord) => void,
  ) {
    mkdirSync(folder.batchesDir, { recursive: true });
    for (const id of folder.savedBatchIds().sort((a, b) => a - b)) {
      if (id > latest) rmSync(folder.batchPath(id), { force: true });
      else this.saved.set(id, statSync(folder.batchPath(id)).size);
    }
  }

  note(record: BatchRecord): void {
    this.records.set(record.id, record);
  }

  offered(retained: RetainedBatches): number[] {
    return sample(retained.ids(), MAX_OFFERED);
  }

  /** Saves the newest batch, and forgets the records of those that the engine has dropped. */
  checkpoint(retained: RetainedBatches): void {
    const ids = new Set(retained.ids());
    this.records = new Map([...this.records].filter(([id]) => ids.has(id)));
    const newest = [...ids].at(-1);
    if (newest !== undefined) this.saveOne(retained, newest);
  }

  saveOne(retained: RetainedBatches, id: number): void {
    this.write(retained, id);
    let totalBytes = [...this.saved.values()].reduce((sum, sizeBytes) => sum + sizeBytes, 0);
    for (const [oldest, sizeBytes] of this.saved) {
      if (oldest === id || (totalBytes <= RETAIN_BYTES && this.saved.size <= MAX_SAVED_WHILE_RUNNING)) break;
      rmSync(this.folder.batchPath(oldest), { force: true });
      this.saved.delete(oldest);
      totalBytes -= sizeBytes;
    }
  }

  saveAll(retained: RetainedBatches): void {
    for (const id of this.offered(retained)) this.write(retained, id);
  }

  private write(retained: RetainedBatches, id: number): void {
    const bytes = this.saved.has(id) ? null : retained.serialize(id);
    if (!bytes) return;
    const path = this.folder.batchPath(id);
    writeFileSync(`${path}.part`, bytes);
    renameSync(`${path}.part`, path);
    this.saved.set(id, bytes.length);
    const record = this.records.get(id);
    if (record) this.onSaved(record);
  }
}
