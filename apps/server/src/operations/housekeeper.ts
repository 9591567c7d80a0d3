import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { setTimeout as delay } from "node:timers/promises";
import type { Logger } from "pino";
import type { FlinkService } from "../api/flink-schemas.ts";
import type { RunSummary } from "../api/run-types.ts";
import type { Comparisons } from "../services/comparisons/comparisons.ts";
import type { Runs } from "../services/runs/runs.ts";
import type { Workspace } from "../services/workspace.ts";
import type { DiskBudget } from "./disk-budget.ts";

const ROUND_INTERVAL_MS = 5000;

interface Kept {
  runs: Runs;
  flink: FlinkService;
  comparisons: Comparisons;
}

/** Holds the data directory to its bounds: deletes old runs, and halts what would grow past the limit. */
export class Housekeeper {
  private readonly closing = new AbortController();
  private readonly ended: Promise<void>;
  private wasFull = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly kept: Kept,
    private readonly disk: DiskBudget,
    private readonly keepRuns: number,
    private readonly log: Logger,
  ) {
    this.ended = this.work();
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.ended;
  }

  private async work(): Promise<void> {
    const { signal } = this.closing;
    const complain = (error: unknown): void => this.log.error({ err: error }, "The data directory could not be tidied");
    await this.finishDeletions().catch(complain);
    while (!signal.aborted) {
      await this.deleteOldRuns().catch(complain);
      await this.holdToLimit().catch(complain);
      await delay(ROUND_INTERVAL_MS, null, { signal }).catch(() => {});
    }
  }

  /** A kill may have come between a run's leaving the catalog and its folder's leaving the disk. */
  private async finishDeletions(): Promise<void> {
    const { workspace } = this;
    const names = await readdir(workspace.runsDir).catch(() => []);
    for (const id of names.filter((name) => /^[1-9]\d*$/.test(name)).map(Number))
      if (workspace.runs.wasDeleted(id)) await rm(workspace.runFolder(id).dir, { recursive: true, force: true });
  }

  private async deleteOldRuns(): Promise<void> {
    const { workspace, keepRuns, log } = this;
    const { runs, flink } = this.kept;
    const message = `An old run was deleted, since a job keeps ${keepRuns} (--keep-runs)`;
    for (const { id: jobId, name: job } of workspace.jobs.list()) {
      // Asked afresh each time, since a run may be resumed meanwhile.
      for (let old; !this.closing.signal.aborted && (old = this.surplusRun(jobId));) {
        await runs.delete(old.id, message);
      }
      const ended = flink.list(jobId).filter(({ endedAt }) => endedAt !== null);
      for (const { id, number } of ended.slice(keepRuns)) {
        await flink.delete(id);
        log.info({ event: "run.deleted", job, flinkRun: number }, message);
      }
    }
  }

  /** Spares the state that the job would go on from, and rows that a sink has yet to get. */
  private surplusRun(jobId: number): RunSummary | undefined {
    const { workspace, keepRuns } = this;
    if (workspace.runs.count(jobId) <= keepRuns) return undefined;
    const ended = workspace.runs
      .list(jobId)
      .filter(({ endedAt }) => endedAt !== null)
      .sort((a, b) => Number(b.endedAt) - Number(a.endedAt));
    const lastState = ended.find(({ id, status }) => status !== "finished" && this.hasState(id));
    const owesRows = ({ id, health }: RunSummary): boolean =>
      this.hasState(id) && (health?.sinks ?? []).some(({ lag, deadLetters }) => lag + deadLetters > 0);
    return ended
      .slice(keepRuns)
      .findLast((run) => run !== lastState && !owesRows(run) && this.kept.runs.isFree(run.id));
  }

  private hasState(runId: number): boolean {
    return existsSync(this.workspace.runFolder(runId).stateDir);
  }

  private async holdToLimit(): Promise<void> {
    const { workspace, disk, log } = this;
    const { totalBytes } = await disk.measure();
    const isFull = totalBytes >= disk.maxBytes;
    if (isFull && !this.wasFull) log.warn({ event: "disk.full", sizeBytes: totalBytes }, disk.fullText);
    if (!isFull && this.wasFull)
      log.info({ event: "disk.freed", sizeBytes: totalBytes }, "The data directory has room");
    this.wasFull = isFull;
    if (!isFull || this.closing.signal.aborted) return;
    for (const { id, status, isPaused } of workspace.runs.unended())
      if (!isPaused && status !== "stopping" && this.growsFreely(id)) this.kept.runs.pause(id, disk.fullText);
    await this.kept.comparisons.failAll(disk.fullText);
  }

  /** All else that a run writes has a bound of its own. */
  private growsFreely(runId: number): boolean {
    const { setup, description } = this.workspace.runs.definition(runId);
    const invokes = description?.topology.nodes.some(({ kind }) => kind === "invoke") ?? false;
    return (setup.archives ?? []).length > 0 || (invokes && setup.database?.kind !== "connection");
  }
}
