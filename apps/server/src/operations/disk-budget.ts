import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import type { DiskService } from "../api/services.ts";
import { sizeText } from "../server-settings.ts";
import { conflict } from "../services/refusal.ts";
import type { Workspace } from "../services/workspace.ts";

/** The entries of the data directory by what they hold. Any other counts as "other". */
const PARTS = new Map([
  ["catalog.db", "catalog"],
  ["catalog.db-wal", "catalog"],
  ["runs", "runs"],
  ["flink-runs", "runs"],
  ["uploads", "uploads"],
  ["backups", "backups"],
  ["archives", "archives"],
  ["comparing", "comparisons"],
]);

export interface DiskUse {
  totalBytes: number;
  bytesByPart: Map<string, number>;
  /** The folders of each job's runs. */
  bytesByJob: Map<number, number>;
}

/** How much the data directory holds, and whether it may take more. */
export class DiskBudget implements DiskService {
  /** The folder of a run that has ended doesn't change, and may have a thousand files. */
  private endedRuns = new Map<string, Promise<number>>();
  private lastBytes = 0;

  constructor(
    private readonly workspace: Workspace,
    readonly maxBytes: number,
  ) {}

  /** As of the last measurement. */
  get isFull(): boolean {
    return this.lastBytes >= this.maxBytes;
  }

  /** The opening of every message that says so. */
  get fullText(): string {
    return `The data directory has reached its limit of ${sizeText(this.maxBytes)} (serve --max-disk)`;
  }

  async roomBytes(): Promise<number> {
    return this.maxBytes - (await this.measure()).totalBytes;
  }

  async checkRoom(): Promise<void> {
    if ((await this.roomBytes()) <= 0)
      conflict(`${this.fullText}. Delete runs, uploads, backups or archives, or raise the limit`);
  }

  async measure(): Promise<DiskUse> {
    const { dir } = this.workspace;
    const bytesByJob = await this.measureRuns();
    const bytesByPart = new Map([...PARTS.values(), "other"].map((part) => [part, 0]));
    for (const name of await readdir(dir)) {
      const sizeBytes = name === "runs" ? sum(bytesByJob.values()) : await sizeOf(join(dir, name));
      addTo(bytesByPart, PARTS.get(name) ?? "other", sizeBytes);
    }
    this.lastBytes = sum(bytesByPart.values());
    return { totalBytes: this.lastBytes, bytesByPart, bytesByJob };
  }

  private async measureRuns(): Promise<Map<number, number>> {
    const { workspace } = this;
    const [bytesByJob, endedRuns] = [new Map<number, number>(), new Map<string, Promise<number>>()];
    for (const { id, jobId, endedAt } of workspace.runs.ends()) {
      const key = `${id} ${endedAt}`;
      const size = this.endedRuns.get(key) ?? sizeOf(workspace.runFolder(id).dir);
      if (endedAt !== null) endedRuns.set(key, size);
      addTo(bytesByJob, jobId, await size);
    }
    this.endedRuns = endedRuns;
    return bytesByJob;
  }
}

/** Files come and go meanwhile, and one that can't be found counts as nothing. A link is followed only at the top. */
async function sizeOf(path: string): Promise<number> {
  const entries = await readdir(path, { withFileTypes: true }).catch(() => null);
  if (entries === null) return fileSize(path);
  let sizeBytes = 0;
  // One at a time, which leaves the thread pool to requests.
  for (const entry of entries) sizeBytes += await (entry.isDirectory() ? sizeOf : fileSize)(join(path, entry.name));
  return sizeBytes;
}

async function fileSize(path: string): Promise<number> {
  return (await lstat(path).catch(() => null))?.size ?? 0;
}

function addTo<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

function sum(amounts: Iterable<number>): number {
  return [...amounts].reduce((total, amount) => total + amount, 0);
}
