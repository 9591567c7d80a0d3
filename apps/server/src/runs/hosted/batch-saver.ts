import type { RetainedBatches } from "@millrace/engine";
import type { BatchRecord } from "@millrace/shared";
import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { BatchOrigins, type BatchOrigin } from "../records/batch-origins.ts";
import type { RunFolder } from "../run-folder.ts";
import { sample } from "./sample.ts";

export const RETAIN_BYTES = 64 * 2 ** 20;
const MAX_OFFERED = 1000;
const MAX_SAVED_WHILE_RUNNING = 100;

/**
 * Copies retained batches from the engine's memory to the run's folder. Doing so for each would slow the job, so until
 * the run ends it is done only now and then, in case the run is killed, and for a batch that someone opens.
 */
export class BatchSaver {
  /** Sizes in bytes by batch id, in the order of saving. What earlier processes of the run saved has room of its own. */
  private readonly saved = new Map<number, number>();
  private records = new Map<number, BatchRecord>();

  /** Batches after `latest` are from before a crash, and their ids will be given out again. */
  constructor(
    private readonly folder: RunFolder,
    latest: number,
    origin: BatchOrigin,
    private readonly onSaved: (record: BatchRecord) => void,
  ) {
    mkdirSync(folder.batchesDir, { recursive: true });
    const inherited: number[] = [];
    let totalBytes = 0;
    for (const id of folder.savedBatchIds().sort((a, b) => b - a)) {
      if (id <= latest) totalBytes += statSync(folder.batchPath(id)).size;
      if (id <= latest && totalBytes <= RETAIN_BYTES && inherited.length < MAX_OFFERED) inherited.push(id);
      else rmSync(folder.batchPath(id), { force: true });
    }
    new BatchOrigins(folder).begin(latest + 1, origin, inherited);
  }

  note(record: BatchRecord): void {
    this.records.set(record.id, record);
  }

  offered(retained: RetainedBatches): number[] {
    // The newest stay unbroken, since "Why?" goes back through them one by one.
    const [ids, half] = [retained.ids(), MAX_OFFERED / 2];
    return [...sample(ids.slice(0, -half), half), ...ids.slice(-half)];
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
