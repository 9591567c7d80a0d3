import { NO_TOTALS, type ExecutionSettings } from "@millrace/shared";
import { rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { Logger } from "pino";
import type { RunService } from "../api/services.ts";
import type { RunSetup } from "../api/setup-schemas.ts";
import type { RunDetail, RunSummary } from "../api/types.ts";
import type { RunState, RunVersion } from "../catalog/run-store.ts";
import type { JobChecker } from "../checking/job-checker.ts";
import { ActiveRun, type RunEnding } from "../runs/active-run.ts";
import type { Requester } from "../runs/requester.ts";
import { resolveSetup } from "./bindings.ts";
import { conflict, refuse } from "./refusal.ts";
import { detailOf } from "./run-detail.ts";
import { CatalogKeeper, runFailureOf } from "./run-keeper.ts";
import { updateRun } from "./run-recorder.ts";
import type { Workspace } from "./workspace.ts";

/** How long a change waits for a run that is between two processes. */
const START_WAIT_MS = 60_000;

export interface LiveRun {
  jobId: number;
  run: ActiveRun;
  keeper: CatalogKeeper;
  /** Resolves once the run has ended, and the catalog says so. */
  recorded: Promise<void>;
}

/** Starts and stops runs, and keeps the catalog and the tabs up to date with them. */
export class Runs implements RunService {
  private readonly live = new Map<number, LiveRun>();
  /** Runs whose state something else is working on, with what to tell whoever would start them. */
  private readonly reserved = new Map<number, string>();
  private closing = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly checker: JobChecker,
    private readonly defaults: ExecutionSettings,
    private readonly log: Logger,
  ) {}

  start(jobId: number, setup: RunSetup): RunSummary {
    const { version, source } = this.workspace.jobs.get(jobId);
    return this.startVersion(jobId, { jobVersion: version, source, setup });
  }

  startVersion(jobId: number, version: RunVersion, backupId?: string): RunSummary {
    const { setup } = version;
    this.checkIdle(jobId);
    resolveSetup(this.workspace, setup);
    const figures = { totals: NO_TOTALS, progress: null, throughput: 0, sparkline: [], restarts: 0, health: null };
    const settings = { ...this.defaults, ...setup.settings };
    const state = {
      status: "starting",
      endedAt: null,
      failure: null,
      isDurable: setup.durable,
      isPaused: false,
    } as const;
    const { id } = this.workspace.runs.create(jobId, version, { ...state, ...figures, settings }, backupId);
    // A catalog restored from a backup hands out ids again.
    rmSync(this.workspace.runFolder(id).dir, { recursive: true, force: true });
    this.activate(id, {});
    return this.workspace.runs.get(id);
  }

  /** Takes over what an earlier server left behind. */
  resumeAll(): void {
    const { runs } = this.workspace;
    for (const { id, status, isDurable, startedAt, totals } of runs.unended()) {
      const endedAt = startedAt + Math.round(totals.seconds * 1000);
      if (!isDurable) runs.update(id, { status: "interrupted", endedAt });
      else if (status === "stopping") runs.update(id, { status: "stopped", endedAt: Date.now() });
      else this.activate(id, { status: "starting" });
    }
  }

  list(jobId: number): RunSummary[] {
    return this.workspace.runs.list(this.workspace.jobs.get(jobId).id);
  }

  get(id: number): RunDetail {
    return detailOf(this.workspace, id);
  }

  held(id: number): LiveRun | undefined {
    return this.live.get(id);
  }

  activeRun(id: number): ActiveRun | undefined {
    return this.live.get(id)?.run;
  }

  /** The job's one run that hasn't ended. It doesn't touch the catalog, so it can be asked for every request. */
  liveRun(jobId: number): ActiveRun | undefined {
    for (const live of this.live.values()) if (live.jobId === jobId) return live.run;
    return undefined;
  }

  /** What the runs that haven't ended would need in order to start a process. */
  liveSetups(): RunSetup[] {
    const { runs } = this.workspace;
    return [...this.live.keys()]
      .flatMap((id) => [runs.definition(id), runs.pendingDeploy(id) ?? []].flat())
      .map(({ setup }) => setup);
  }

  /** Waits for the run's process if need be. Throws if the run has ended. */
  async toChange(id: number, part: string): Promise<Requester> {
    const run = this.activeRun(this.workspace.runs.get(id).id);
    if (!run) conflict(`This run has ended, so its ${part} can't change`);
    await run.linked(START_WAIT_MS);
    return run.requester;
  }

  stop(id: number): RunSummary {
    const run = this.activeRun(id);
    run?.stop();
    return run ? this.update(id, { status: "stopping" }) : this.workspace.runs.get(id);
  }

  pause(id: number): RunSummary {
    return this.setPaused(id, true);
  }

  resume(id: number): RunSummary {
    return this.live.has(id) ? this.setPaused(id, false) : this.revive(id, {});
  }

  setAside(id: number, event: string): RunSummary {
    const { status, failure } = this.workspace.runs.get(id);
    if (status !== "failed" || failure?.stuck?.id !== event) conflict("This run has not stopped at that event");
    return this.revive(id, { setAside: event });
  }

  /** Throws unless the run has state that a process can go on from. */
  checkResumable(id: number): void {
    const { jobId, status, isDurable } = this.workspace.runs.get(id);
    if (!isDurable) conflict("This run isn't durable, so it has no state to go on from. Start a new run");
    if (status === "finished") conflict("This run's input has ended. Start a new run");
    if (status === "stopping") conflict("This run is stopping. Try again when it has stopped");
    if (!this.live.has(id)) this.checkIdle(jobId, id);
  }

  /** Keeps a run that has ended from starting or being deleted until the work is done. */
  async reserve<Result>(id: number, reason: string, work: () => Promise<Result>): Promise<Result> {
    this.checkUnreserved(id);
    this.reserved.set(id, reason);
    return work().finally(() => this.reserved.delete(id));
  }

  activate(id: number, changes: Partial<RunState>): LiveRun {
    const { jobId, isPaused } = this.update(id, { endedAt: null, failure: null, ...changes });
    const keeper = new CatalogKeeper(this.workspace, this.checker, id);
    const run = new ActiveRun(keeper, isPaused);
    const recorded = run.ended
      .then((ending) => this.recordEnd(id, ending))
      .catch((error: unknown) => this.log.error({ err: error, run: id }, "The end of a run could not be recorded"));
    const live = { jobId, run, keeper, recorded };
    this.live.set(id, live);
    return live;
  }

  async reconfigure(id: number, settings: Partial<ExecutionSettings>): Promise<RunSummary> {
    const requester = await this.toChange(id, "settings");
    return this.update(id, { settings: await requester.ask("reconfigure", settings).catch(refuse) });
  }

  async delete(id: number): Promise<void> {
    const { jobId } = this.workspace.runs.get(id);
    await this.reserve(id, "This run is being deleted", async () => {
      const live = this.live.get(id);
      live?.run.kill();
      await live?.recorded;
      this.workspace.runs.delete(id);
      this.workspace.feed.publish({ kind: "job", jobId });
      await rm(this.workspace.runFolder(id).dir, { recursive: true, force: true });
    });
  }

  /** Suspends every durable run for the next server, and stops the others. */
  async close(): Promise<void> {
    this.closing = true;
    for (const { run } of this.live.values()) run.stop(true);
    await Promise.all([...this.live.values()].map(({ recorded }) => recorded));
  }

  private revive(id: number, changes: Partial<RunState>): RunSummary {
    this.checkResumable(id);
    resolveSetup(this.workspace, this.workspace.runs.definition(id).setup);
    this.activate(id, { status: "starting", isPaused: false, ...changes });
    return this.workspace.runs.get(id);
  }

  private recordEnd(id: number, { status, failure }: RunEnding): void {
    this.live.delete(id);
    const run = this.workspace.runs.get(id);
    const isCutShort = this.closing && status === "stopped" && run.status !== "stopping";
    if (isCutShort && run.isDurable) return;
    const ending = { failure: failure && runFailureOf(failure), endedAt: Date.now() };
    this.update(id, { status: isCutShort ? "interrupted" : status, ...ending });
  }

  private setPaused(id: number, isPaused: boolean): RunSummary {
    const { status } = this.workspace.runs.get(id);
    const run = this.activeRun(id) ?? conflict("This run has ended, so it can't be paused");
    if (status === "stopping") conflict("This run is stopping. Try again when it has stopped");
    run.setPaused(isPaused);
    const isUp = status === "running" || status === "paused";
    return this.update(id, { isPaused, status: isUp ? (isPaused ? "paused" : "running") : status });
  }

  private checkIdle(jobId: number, runId?: number): void {
    if (this.closing) conflict("The server is shutting down");
    if (this.liveRun(jobId)) conflict("This job is running already. Stop that run, or redeploy it");
    if (runId !== undefined) this.checkUnreserved(runId);
  }

  private checkUnreserved(id: number): void {
    const reason = this.reserved.get(id);
    if (reason !== undefined) conflict(reason);
  }

  /** What the user asked for must outlast a power cut as the run's state does. */
  private update(id: number, changes: Partial<RunState>): RunSummary {
    const run = updateRun(this.workspace, id, changes);
    this.workspace.sync();
    return run;
  }
}
