import { messageOf, RedeployError } from "@millrace/engine";
import { stateDiffOf, type StateChange, type StateDiff } from "@millrace/shared";
import type { RunSummary } from "../../api/run-types.ts";
import type { DeployRequest, DeployService } from "../../api/services.ts";
import type { RunSetup } from "../../api/setup-schemas.ts";
import type { RunVersion } from "../../catalog/run-store.ts";
import type { JobChecker } from "../../checking/job-checker.ts";
import type { Failure } from "../../failure.ts";
import { diffInProcess } from "../../processes/ask-process.ts";
import { badRequest, conflict } from "../refusal.ts";
import { pinDraft } from "../versions.ts";
import type { Workspace } from "../workspace.ts";
import { updateRun } from "./run-recorder.ts";
import type { Runs } from "./runs.ts";

/**
 * Moves a run's state to edited code or another set-up. The deploy is noted in the catalog as pending, the process is
 * replaced, and the run changes version only when the new process has its state. So a crash at any point is safe.
 */
export class Deploys implements DeployService {
  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
    private readonly checker: JobChecker,
  ) {}

  async diff(runId: number, request: DeployRequest): Promise<StateDiff> {
    return this.diffTo(runId, this.versionFor(runId, request));
  }

  async review(runId: number, source: string, setup?: RunSetup): Promise<StateDiff> {
    this.checkDeployable(runId);
    return this.diffTo(runId, { source, setup: this.setupFor(runId, setup) });
  }

  async redeploy(runId: number, request: DeployRequest, dropData: boolean): Promise<RunSummary> {
    const { workspace, runs } = this;
    const version = this.versionFor(runId, request);
    const diff = await this.diffTo(runId, version);
    if (diff.isRefused || (diff.dropsData && !dropData)) {
      badRequest(new RedeployError(diff).message.replace("--drop-data", "dropData"));
    }
    this.checkDeployable(runId);
    // Another job may have taken a file while the diff was made.
    runs.checkSetup(workspace.runs.get(runId).jobId, version.setup);
    const held = runs.held(runId);
    const { status, failure, isPaused } = workspace.runs.get(runId);
    workspace.runs.setPendingDeploy(runId, { ...version, dropData, before: held ? null : { status, failure } });
    const { run, keeper, recorded } = held ?? runs.activate(runId, { isPaused: false });
    updateRun(workspace, runId, { status: "deploying", failure: null, isPaused: isPaused && held !== undefined });
    workspace.sync();
    if (held) run.replace();

    const deployed = new Promise<Pick<Failure, "message"> | null>((resolve) => {
      keeper.onDeployed = resolve;
      const stopped = { message: "The run was stopped during the deploy, which will be tried again if it resumes" };
      void recorded.then(() => resolve(keeper.lastDeployFailure ?? stopped));
    });
    const fault = await deployed;
    return fault ? badRequest(fault.message) : workspace.runs.get(runId);
  }

  private versionFor(runId: number, request: DeployRequest): RunVersion {
    this.checkDeployable(runId);
    const { version, source } = pinDraft(this.workspace, this.workspace.runs.get(runId).jobId, "deployed");
    if (version !== request.version)
      conflict(`The job is now at version ${version}. Look at that version's diff first`);
    return { jobVersion: version, source, setup: this.setupFor(runId, request.setup) };
  }

  private setupFor(runId: number, wanted: RunSetup | undefined): RunSetup {
    const { runs } = this.workspace;
    const { jobId, settings } = runs.get(runId);
    const given = wanted ?? { ...runs.definition(runId).setup, settings };
    const setup = { ...given, settings: { ...settings, ...given.settings } };
    if (!setup.durable) badRequest("A run stays durable. To change that, start a new run");
    this.runs.checkSetup(jobId, setup);
    return setup;
  }

  private checkDeployable(runId: number): void {
    this.runs.checkResumable(runId);
    if (this.runs.held(runId)?.keeper.isDeploying || this.workspace.runs.get(runId).status === "deploying") {
      conflict("Another deploy of this run is under way");
    }
  }

  private async diffTo(runId: number, { source, setup }: Omit<RunVersion, "jobVersion">): Promise<StateDiff> {
    const { language } = this.workspace.runs.definition(runId);
    const { stateDir } = this.workspace.runFolder(runId);
    try {
      // The diff is of the newest snapshot. A job that is too busy to take one is compared as of the last.
      const snapshot = this.runs.activeRun(runId)?.requester.ask("snapshot", null);
      const [compiled] = await Promise.all([
        this.checker.compileChecked({ language, source }),
        snapshot?.catch(() => {}),
      ]);
      const diff = await diffInProcess(compiled, setup.params, stateDir);
      const dropped = this.droppedSinks(runId, setup);
      return dropped.length > 0 ? stateDiffOf([...diff.changes, ...dropped]) : diff;
    } catch (error) {
      return badRequest(messageOf(error));
    }
  }

  private droppedSinks(runId: number, { sinks }: RunSetup): StateChange[] {
    const kept = new Set(sinks.map(({ name, output }) => (name ?? output).toLowerCase()));
    return (this.workspace.runs.get(runId).health?.sinks ?? [])
      .filter(({ name }) => !kept.has(name.toLowerCase()))
      .map(({ output, label, lag, deadLetters }) => {
        const detail = `its sink ${label} (waiting rows: ${lag}, dead letters: ${deadLetters})`;
        return { subject: "output", name: output, effect: "dropped", detail };
      });
  }
}
