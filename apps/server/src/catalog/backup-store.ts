import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { Backup } from "../api/run-types.ts";
import type { Database } from "./database.ts";
import { notFound } from "./not-found.ts";
import type { RunVersion } from "./run-store.ts";

interface StoredBackup {
  jobId: number;
  version: RunVersion;
}

/** Backups of runs' state. Each is a folder named by its id, and belongs to the job, so it outlasts its run. */
export class BackupStore {
  constructor(
    private readonly database: Database,
    private readonly dir: string,
  ) {
    mkdirSync(dir, { recursive: true });
    // What an earlier server was copying when it ended.
    for (const [id] of readdirSync(dir).map((name) => name.split("."))) {
      if (z.uuid().safeParse(id).success && !this.find(id)) this.discard(id);
    }
  }

  /** Removes a backup that was never added, with the draft that a killed copy leaves beside its folder. */
  discard(id: string): void {
    for (const name of readdirSync(this.dir).filter((each) => each.startsWith(id)))
      rmSync(join(this.dir, name), { recursive: true, force: true, maxRetries: 3 });
  }

  /** Its folder must be complete. */
  add(jobId: number, backup: Backup, version: RunVersion): void {
    const sql = "INSERT INTO backups VALUES (?, ?, ?, ?)";
    this.database.run(sql, backup.id, jobId, JSON.stringify(backup), JSON.stringify(version));
    this.database.sync();
  }

  list(jobId: number): Backup[] {
    const sql = "SELECT summary_json FROM backups WHERE job_id = ? ORDER BY rowid DESC";
    return this.database.all<{ summary: Backup }>(sql, jobId).map(({ summary }) => summary);
  }

  get(id: string): StoredBackup {
    return this.find(id) ?? notFound("such backup");
  }

  pathOf(id: string): string {
    return join(this.dir, id);
  }

  async delete(id: string): Promise<void> {
    this.database.run("DELETE FROM backups WHERE id = ?", id);
    await rm(this.pathOf(id), { recursive: true, force: true });
  }

  private find(id: string): StoredBackup | undefined {
    return this.database.first("SELECT job_id AS jobId, version_json FROM backups WHERE id = ?", id);
  }
}
