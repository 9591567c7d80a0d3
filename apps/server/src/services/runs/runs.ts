import { NO_TOTALS, type ExecutionSettings, type GeneratorChange } from "@millrace/shared";
import { rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { Logger } from "pino";
import type { RunDetail, RunSummary } from "../../api/run-types.ts";
import type { RunService } from "../../api/services.ts";
import type { RunSetup } from "../../api/setup-schemas.ts";
import type { RunState, RunVersion } from "../../catalog/run-store.ts";
import type { JobChecker } from "../../checking/job-checker.ts";
import { describeGenerator, describeSettings } from "../../history/describe-changes.ts";
import { ActiveRun, type RunEnding } from "../../runs/active-run.ts";
import type { Requester } from "../../runs/requester.ts";
import { conflict, refuse } from "../refusal.ts";
import { pinDraft } from "../versions.ts";
import type { Workspace } from "../workspace.ts";
import { resolveSetup } from "./bindings.ts";
import { detailOf } from "./run-detail.ts";
import { CatalogKeeper, runFailureOf } from "./run-keeper.ts";
import { updateRun } from "./run-recorder.ts";
import { checkSinksFree } from "./sink-paths.ts";

/** How long a change waits for a run that is between two processes. */
const START_WAIT_MS = 60_000;

/** What holds for every run of a server. */
interface RunPolicy {
  defaults: ExecutionSettings;
  maxOutputBytes: number;
  maxCrashes: number;
}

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
    private readonly policy: RunPolicy,
    private readonly log: Logger,
  ) {}

  start(jobId: number, setup: RunSetup): RunSummary {
    const { version, source } = pinDraft(this.workspace, jobId, "run");
    const settings = { ...this.workspace.comparisons.applied(jobId), ...setup.settings };
    const run = this.startVersion(jobId, { jobVersion: version, source, setup: { ...setup, settings } });
    this.workspace.comparisons.setApplied(jobId, {});
    return run;
  }

  startVersion(jobId: number, version: RunVersion, backupId?: string): RunSummary {
    const { setup } = version;
    this.checkIdle(jobId);
    this.checkSetup(jobId, setup);
    const figures = { totals: NO_TOTALS, progress: null, throughput: 0, sparkline: [], restarts: 0, health: null };
    const settings = { ...this.policy.defaults, ...setup.settings };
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
      if (!isDurable) this.logEnd(runs.update(id, { status: "interrupted", endedAt }));
      else if (status === "stopping") this.logEnd(runs.update(id, { status: "stopped", endedAt: Date.now() }));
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

  /** What the runs that haven't ended, of one job or of all, would need in order to start a process. */
  liveSetups(ofJob?: number): RunSetup[] {
    const { runs } = this.workspace;
    return [...this.live]
      .filter(([, { jobId }]) => jobId === (ofJob ?? jobId))
      .flatMap(([id]) => [runs.definition(id), runs.pendingDeploy(id) ?? []].flat())
      .map(({ setup }) => setup);
  }

  /** Throws if the set-up names what doesn't exist, or would write to a file that another job is writing to. */
  checkSetup(jobId: number, setup: RunSetup): void {
    resolveSetup(this.workspace, setup);
    for (const { jobId: other } of this.live.values())
      if (other !== jobId) checkSinksFree(setup, this.workspace.jobs.get(other).name, this.liveSetups(other));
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

  /** With a `cause` if it is the server's decision. */
  pause(id: number, cause?: string): RunSummary {
    return this.setPaused(id, true, cause);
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

  /** It has ended, and nothing is at work on its state. */
  isFree(id: number): boolean {
    return !this.live.has(id) && !this.reserved.has(id);
  }

  /** Keeps a run that has ended from starting or being deleted until the work is done. */
  async reserve<Result>(id: number, reason: string, work: () => Promise<Result>): Promise<Result> {
    this.checkUnreserved(id);
    this.reserved.set(id, reason);
    return work().finally(() => this.reserved.delete(id));
  }

  activate(id: number, changes: Partial<RunState>): LiveRun {
    const { jobId, isPaused } = this.update(id, { endedAt: null, failure: null, ...changes });
    const log = this.logOf(id);
    log.info({ event: "run.starting" }, "A run is starting");
    const keeper = new CatalogKeeper(this.workspace, this.checker, id, this.policy.maxOutputBytes, log);
    const run = new ActiveRun(keeper, isPaused, this.policy.maxCrashes);
    const recorded = run.ended
      .then((ending) => this.recordEnd(id, ending))
      .catch((error: unknown) => log.error({ err: error }, "The end of a run could not be recorded"));
    const live = { jobId, run, keeper, recorded };
    this.live.set(id, live);
    return live;
  }

  async reconfigure(id: number, settings: Partial<ExecutionSettings>): Promise<RunSummary> {
    const requester = await this.toChange(id, "settings");
    const before = this.workspace.runs.get(id).settings;
    const after = await requester.ask("reconfigure", settings).catch(refuse);
    const changes = describeSettings(before, after);
    if (changes) this.workspace.metrics.mark(id, "settings", changes);
    return this.update(id, { settings: after });
  }

  async changeGenerator(id: number, stream: string, change: GeneratorChange): Promise<RunSummary> {
    const requester = await this.toChange(id, "generators");
    await requester.ask("changeGenerator", { stream, ...change }).catch(refuse);
    const changes = describeGenerator(change);
    if (changes) this.workspace.metrics.mark(id, "generator", `${stream}: ${changes}`);
    return this.update(id, {});
  }

  async delete(id: number, message = "A run was deleted"): Promise<void> {
    const { jobId } = this.workspace.runs.get(id);
    await this.reserve(id, "This run is being deleted", async () => {
      const live = this.live.get(id);
      live?.run.kill();
      await live?.recorded;
      this.logOf(id).info({ event: "run.deleted" }, message);
      this.workspace.runs.delete(id);
      this.workspace.sync();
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

  /** Ends a `close` that takes too long. */
  async killAll(): Promise<void> {
    for (const [id, { run }] of this.live) {
      this.logOf(id).warn({ event: "run.killed" }, "A run was killed at the end of the time for a shutdown");
      run.kill();
    }
    await Promise.all([...this.live.values()].map(({ recorded }) => recorded));
  }

  private revive(id: number, changes: Partial<RunState>): RunSummary {
    this.checkResumable(id);
    this.checkSetup(this.workspace.runs.get(id).jobId, this.workspace.runs.definition(id).setup);
    this.activate(id, { status: "starting", isPaused: false, pauseCause: undefined, ...changes });
    return this.workspace.runs.get(id);
  }

  private recordEnd(id: number, { status, failure }: RunEnding): void {
    this.live.delete(id);
    const run = this.workspace.runs.get(id);
    const isCutShort = this.closing && status === "stopped" && run.status !== "stopping";
    if (isCutShort && run.isDurable) {
      const hasSnapshot = run.health?.durability?.state === "suspended";
      return this.logOf(id).info({ event: "run.suspended", hasSnapshot }, "A run will go on with the next server");
    }
    const ending = { failure: failure && runFailureOf(failure), endedAt: Date.now() };
    this.logEnd(this.update(id, { status: isCutShort ? "interrupted" : status, ...ending }));
  }

  private logEnd({ id, status, failure, totals }: RunSummary): void {
    const level = status === "failed" ? "error" : status === "interrupted" ? "warn" : "info";
    this.logOf(id)[level](
      { event: `run.${status}`, cause: failure?.message, events: totals.events },
      "A run has ended",
    );
  }

  private logOf(id: number): Logger {
    const { jobId, number } = this.workspace.runs.get(id);
    return this.log.child({ job: this.workspace.jobs.get(jobId).name, run: number, runId: id });
  }

  private setPaused(id: number, isPaused: boolean, cause?: string): RunSummary {
    const { status } = this.workspace.runs.get(id);
    const run = this.activeRun(id) ?? conflict("This run has ended, so it can't be paused");
    if (status === "stopping") conflict("This run is stopping. Try again when it has stopped");
    if (isPaused !== run.isPaused) {
      const change = isPaused ? "paused" : "resumed";
      this.workspace.metrics.mark(id, "pause", cause ?? (isPaused ? "Paused" : "Resumed"));
      this.logOf(id)[cause ? "warn" : "info"]({ event: `run.${change}`, cause }, `A run was ${change}`);
    }
    run.setPaused(isPaused);
    const isUp = status === "running" || status === "paused";
    return this.update(id, { isPaused, pauseCause: cause, status: isUp ? (isPaused ? "paused" : "running") : status });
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
