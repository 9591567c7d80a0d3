import { restoreBackup } from "@millrace/engine";
import { DEFAULT_BATCH_DEADLINE_MS } from "@millrace/shared";
import { existsSync, renameSync, rmSync } from "node:fs";
import type { Logger } from "pino";
import type { RunFailure } from "../../api/run-types.ts";
import type { PendingDeploy, RunVersion } from "../../catalog/run-store.ts";
import { compileProgram, type JobChecker } from "../../checking/job-checker.ts";
import type { Failure } from "../../failure.ts";
import { TroubleLog } from "../../operations/trouble-log.ts";
import type { RunEnding, RunKeeper } from "../../runs/active-run.ts";
import type { RunOrder } from "../../runs/protocol.ts";
import type { RunObserver } from "../../runs/run-attempt.ts";
import type { RunFolder } from "../../runs/run-folder.ts";
import type { Workspace } from "../workspace.ts";
import { resolveSetup } from "./bindings.ts";
import { RunRecorder, updateRun } from "./run-recorder.ts";

export function runFailureOf({ message, diagnostics, stuck }: RunFailure): RunFailure {
  return { message, diagnostics, stuck };
}

/** Makes each order for a run from the catalog alone, so a new server goes on exactly where the last one left off. */
export class CatalogKeeper implements RunKeeper {
  /** Told how the pending deploy went, once the version that is to run has started: null for success. */
  onDeployed: (failure: Failure | null) => void = () => {};
  private deployFailure: Failure | null = null;
  private restoring: Promise<void> | undefined;
  private readonly folder: RunFolder;
  private readonly troubles: TroubleLog;

  constructor(
    private readonly workspace: Workspace,
    private readonly checker: JobChecker,
    private readonly id: number,
    private readonly maxOutputBytes: number,
    private readonly log: Logger,
  ) {
    this.folder = workspace.runFolder(id);
    this.troubles = new TroubleLog(log);
  }

  get isDeploying(): boolean {
    return this.workspace.runs.pendingDeploy(this.id) !== null;
  }

  get canRestart(): boolean {
    return existsSync(this.folder.stateDir);
  }

  async prepare(): Promise<{ order: RunOrder; observer: RunObserver }> {
    const { workspace, id, folder } = this;
    const deploy = workspace.runs.pendingDeploy(id);
    if (deploy) this.log.info({ event: "deploy.started", version: deploy.jobVersion }, "A run is being redeployed");
    const definition = workspace.runs.definition(id);
    const { source, setup } = deploy ?? definition;
    const program = { language: definition.language, source };
    await (this.restoring ??= this.restore());
    // Code that has been built was checked then, and a stricter checker in a later release must not strand its state.
    const isChecked = deploy !== null || definition.description !== null || this.canRestart;
    const compiled = await (isChecked ? compileProgram(program) : this.checker.compileChecked(program));

    const { settings, startedAt, setAside } = workspace.runs.get(id);
    const dropData = deploy?.dropData ?? false;
    const options = {
      ...resolveSetup(workspace, setup),
      settings: deploy ? setup.settings : settings,
      // The same source may compile to other code under a later release, so every start may be a deploy.
      ...(setup.durable && { dataDir: folder.stateDir, redeploy: { dropData }, dropSinks: dropData, setAside }),
    };
    const { keepOutput, batchDeadlineMs = DEFAULT_BATCH_DEADLINE_MS } = setup;
    const origin = { jobVersion: (deploy ?? workspace.runs.get(id)).jobVersion, source, params: setup.params };
    const order = {
      compiled,
      origin,
      options,
      dir: folder.dir,
      runKey: `${id}@${startedAt}`,
      keepOutput,
      maxOutputBytes: this.maxOutputBytes,
      batchDeadlineMs,
      counted: workspace.metrics.counted(id),
    };
    return { order, observer: new RunRecorder(workspace, id, this.troubles, () => this.started(deploy)) };
  }

  abandonDeploy(failure: Failure): RunEnding | null {
    const { before, jobVersion: version } = this.workspace.runs.pendingDeploy(this.id) ?? {};
    this.log.error({ event: "deploy.failed", version, cause: failure.message }, "A deploy has failed");
    this.workspace.runs.setPendingDeploy(this.id, null);
    this.deployFailure = failure;
    return before ? { status: before.status === "failed" ? "failed" : "stopped", failure: before.failure } : null;
  }

  crashed(failure: Failure, waitMs: number): void {
    const restarts = this.workspace.runs.get(this.id).restarts + 1;
    const fields = { event: "run.crashed", cause: failure.message, restarts, waitMs };
    this.log.warn(fields, "A run's process has crashed, and will be restarted");
    this.workspace.metrics.mark(this.id, "restart", "Crashed");
    updateRun(this.workspace, this.id, { status: "restarting", failure: runFailureOf(failure), restarts });
  }

  /** Why the last deploy failed, if the run ended before that could be told. */
  get lastDeployFailure(): Failure | null {
    return this.deployFailure;
  }

  private started(deploy: PendingDeploy | null): void {
    const { workspace, id } = this;
    if (deploy) this.switchTo(deploy);
    if (deploy) workspace.metrics.mark(id, "deploy", `Deployed version ${deploy.jobVersion}`);
    else if (workspace.metrics.spans.extent(id)) workspace.metrics.mark(id, "restart", "Started again");
    if (this.isDeploying) return;
    const { status, isPaused, jobVersion: version } = workspace.runs.get(id);
    if (deploy) this.log.info({ event: "deploy.finished", version }, "A run has been redeployed");
    else this.log.info({ event: "run.started", version }, "A run's process has started");
    if (status !== "stopping")
      updateRun(workspace, id, { status: isPaused ? "paused" : "running", failure: null, setAside: undefined });
    this.onDeployed(deploy ? null : this.deployFailure);
    this.deployFailure = null;
  }

  private switchTo(version: RunVersion): void {
    const { workspace, id } = this;
    workspace.runs.switchTo(id, version);
    workspace.runs.update(id, { settings: { ...workspace.runs.get(id).settings, ...version.setup.settings } });
    workspace.sync();
  }

  private async restore(): Promise<void> {
    const { runs, backups } = this.workspace;
    const backupId = runs.backupOf(this.id);
    if (backupId === null || this.canRestart) return;
    const partDir = `${this.folder.stateDir}.part`;
    rmSync(partDir, { recursive: true, force: true });
    await restoreBackup(backups.pathOf(backupId), partDir);
    renameSync(partDir, this.folder.stateDir);
  }
}
