import { backupDataDirectory } from "@millrace/engine";
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { SinkBinding } from "../api/binding-schemas.ts";
import type { Backup, RunSummary } from "../api/run-types.ts";
import type { BackupService } from "../api/services.ts";
import type { RunVersion } from "../catalog/run-store.ts";
import { conflict, refuse } from "./refusal.ts";
import type { Runs } from "./runs/runs.ts";
import type { Workspace } from "./workspace.ts";

export class Backups implements BackupService {
  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
  ) {}

  list(jobId: number): Backup[] {
    return this.workspace.backups.list(this.workspace.jobs.get(jobId).id);
  }

  async create(runId: number): Promise<Backup> {
    const { runs, backups, feed } = this.workspace;
    const { jobId, number, isDurable } = runs.get(runId);
    if (!isDurable) conflict("This run isn't durable, so it has no state to back up");
    const [id, createdAt, version] = [randomUUID(), Date.now(), this.versionOf(runId)];
    const folder = backups.pathOf(id);
    try {
      await this.copy(runId, folder).catch(refuse);
      const backup = {
        id,
        runNumber: number,
        jobVersion: version.jobVersion,
        createdAt,
        sizeBytes: await sizeOf(folder),
      };
      if (runs.pendingDeploy(runId) || this.versionOf(runId).jobVersion !== version.jobVersion) {
        conflict("This run is being redeployed. Back it up when that is done");
      }
      backups.add(jobId, backup, version);
      feed.publish({ kind: "job", jobId });
      return backup;
    } catch (error) {
      backups.discard(id);
      throw error;
    }
  }

  restore(id: string, whenAhead?: SinkBinding["whenAhead"]): RunSummary {
    const { jobId, version } = this.workspace.backups.get(id);
    const sinks = version.setup.sinks.map((sink) => ({ ...sink, whenAhead: whenAhead ?? sink.whenAhead }));
    const archives = version.setup.archives?.map((each) => ({ ...each, whenAhead: whenAhead ?? each.whenAhead }));
    return this.runs.startVersion(jobId, { ...version, setup: { ...version.setup, sinks, archives } }, id);
  }

  async delete(id: string): Promise<void> {
    const { runs, backups, feed } = this.workspace;
    const { jobId } = backups.get(id);
    if (runs.list(jobId).some((run) => run.status === "starting" && runs.backupOf(run.id) === id)) {
      conflict("A run is starting from this backup");
    }
    await backups.delete(id);
    feed.publish({ kind: "job", jobId });
  }

  private async copy(runId: number, folder: string): Promise<void> {
    if (this.runs.activeRun(runId)) return (await this.runs.toChange(runId, "state")).ask("backup", folder);
    const { stateDir } = this.workspace.runFolder(runId);
    if (!existsSync(stateDir)) conflict("This run never began its work, so it has no state to back up");
    await this.runs.reserve(runId, "This run is being backed up", () => backupDataDirectory(stateDir, folder));
  }

  private versionOf(runId: number): RunVersion {
    const { jobVersion, settings } = this.workspace.runs.get(runId);
    const { source, setup } = this.workspace.runs.definition(runId);
    return { jobVersion, source, setup: { ...setup, settings } };
  }
}

async function sizeOf(folder: string): Promise<number> {
  const names = await readdir(folder, { recursive: true });
  const entries = await Promise.all(names.map((name) => stat(join(folder, name))));
  return entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}
