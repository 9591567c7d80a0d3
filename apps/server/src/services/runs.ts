import type { Input } from "@millrace/engine";
import type { ExecutionSettings, RunTotals } from "@millrace/shared";
import { TRPCError } from "@trpc/server";
import { rmSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { Logger } from "pino";
import type { RunSetup } from "../api/schemas.ts";
import type { RunService } from "../api/services.ts";
import type { RunDetail, RunSummary } from "../api/types.ts";
import { notFound } from "../catalog/not-found.ts";
import type { RunState } from "../catalog/run-store.ts";
import type { JobChecker } from "../checking/job-checker.ts";
import { ActiveRun } from "../runs/active-run.ts";
import type { RunOrder } from "../runs/protocol.ts";
import type { Download } from "../runs/run-folder.ts";
import { urlOf, withoutPassword } from "./connections.ts";
import { refuse } from "./refusal.ts";
import { RunRecorder, updateRun } from "./run-recorder.ts";
import type { Workspace } from "./workspace.ts";

const NO_TOTALS: RunTotals = {
  events: 0,
  rejected: 0,
  late: 0,
  committed: 0,
  aborted: 0,
  duplicates: 0,
  errors: 0,
  outputRows: 0,
  batches: 0,
  seconds: 0,
};

/** Starts and stops runs, and keeps the catalog and the tabs up to date with them. */
export class Runs implements RunService {
  private readonly active = new Map<number, { jobId: number; run: ActiveRun; recorded: Promise<void> }>();
  private closing = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly checker: JobChecker,
    private readonly defaults: ExecutionSettings,
    private readonly log: Logger,
  ) {}

  start(jobId: number, setup: RunSetup): RunSummary {
    const job = this.workspace.jobs.get(jobId);
    if (this.liveRun(jobId)) {
      throw new TRPCError({ code: "CONFLICT", message: "This job is running already. Stop that run, or redeploy it" });
    }
    const inputs = this.resolveInputs(setup);
    const database = this.resolveDatabase(setup);
    const settings = { ...this.defaults, ...setup.settings };
    const { id } = this.workspace.runs.create(job, setup, {
      status: "starting",
      endedAt: null,
      settings,
      totals: NO_TOTALS,
      progress: null,
      throughput: 0,
      sparkline: [],
      failure: null,
    });
    const folder = this.workspace.runFolder(id);
    // A catalog restored from a backup hands out ids again.
    rmSync(folder.dir, { recursive: true, force: true });
    const order = this.checker
      .compileChecked(job)
      .then((compiled) => ({ compiled, params: setup.params, inputs, settings, ...database, dir: folder.dir }));
    const run = new ActiveRun(order, folder, new RunRecorder(this.workspace, id));
    const recorded = run.ended
      .then(({ status, failure }) => {
        this.active.delete(id);
        const interrupted = this.closing && status === "stopped";
        this.update(id, { status: interrupted ? "interrupted" : status, failure, endedAt: Date.now() });
      })
      .catch((error: unknown) => this.log.error({ err: error, run: id }, "The end of a run could not be recorded"));
    this.active.set(id, { jobId, run, recorded });
    return this.update(id, {});
  }

  list(jobId: number): RunSummary[] {
    return this.workspace.runs.list(this.workspace.jobs.get(jobId).id);
  }

  get(id: number): RunDetail {
    const { runs, uploads, connections } = this.workspace;
    const definition = runs.definition(id);
    const { database } = definition.setup;
    const connection = database?.kind === "connection" ? connections.find(database.connectionId) : undefined;
    const url = (download: Download): string | null => {
      const file = statSync(this.workspace.runFolder(id).pathOf(download), { throwIfNoEntry: false });
      return file && (file.size > 0 || download !== "problems") ? `/downloads/${id}/${download}` : null;
    };
    return {
      ...runs.get(id),
      ...definition,
      uploads: uploadIdsOf(definition.setup).flatMap((uploadId) => uploads.find(uploadId) ?? []),
      connection: connection ? withoutPassword(connection) : null,
      downloads: { output: url("output"), state: url("state"), problems: url("problems"), log: url("log") },
    };
  }

  activeRun(id: number): ActiveRun | undefined {
    return this.active.get(id)?.run;
  }

  /** The job's one run that hasn't ended. It doesn't touch the catalog, so it can be asked for every request. */
  liveRun(jobId: number): ActiveRun | undefined {
    for (const active of this.active.values()) if (active.jobId === jobId) return active.run;
    return undefined;
  }

  /** Throws if the run has ended. */
  toChange(id: number, part: "settings" | "queries"): ActiveRun {
    const run = this.activeRun(this.workspace.runs.get(id).id);
    if (!run) throw new TRPCError({ code: "CONFLICT", message: `This run has ended, so its ${part} can't change` });
    return run;
  }

  isReading(uploadId: string): boolean {
    return [...this.active.keys()].some((id) =>
      uploadIdsOf(this.workspace.runs.definition(id).setup).includes(uploadId),
    );
  }

  stop(id: number): RunSummary {
    const run = this.activeRun(id);
    run?.stop();
    return run ? this.update(id, { status: "stopping" }) : this.workspace.runs.get(id);
  }

  async reconfigure(id: number, settings: Partial<ExecutionSettings>): Promise<RunSummary> {
    const accepted = await this.toChange(id, "settings").reconfigure(settings).catch(refuse);
    return this.update(id, { settings: { ...this.workspace.runs.get(id).settings, ...accepted } });
  }

  async delete(id: number): Promise<void> {
    const { jobId } = this.workspace.runs.get(id);
    const active = this.active.get(id);
    active?.run.kill();
    await active?.recorded;
    this.workspace.runs.delete(id);
    this.workspace.feed.publish({ kind: "job", jobId });
    await rm(this.workspace.runFolder(id).dir, { recursive: true, force: true });
  }

  /** Stops every run, giving each the usual time to save its results. */
  async close(): Promise<void> {
    this.closing = true;
    for (const { run } of this.active.values()) run.stop();
    await Promise.all([...this.active.values()].map(({ recorded }) => recorded));
  }

  private resolveInputs(setup: RunSetup): Record<string, Input> {
    const { uploads } = this.workspace;
    const entries = Object.entries(setup.inputs).map(([name, input]): [string, Input] => {
      if (input.kind === "generator") return [name, input];
      const upload = uploads.find(input.uploadId) ?? notFound(`such upload for "${name}". Upload the file again`);
      return [name, { kind: "file", path: uploads.pathOf(upload.id), label: upload.name, options: input.options }];
    });
    return Object.fromEntries(entries);
  }

  private resolveDatabase({ database }: RunSetup): Pick<RunOrder, "databaseUrl" | "roundTripMs"> {
    if (database?.kind !== "connection") return { roundTripMs: database?.roundTripMs || undefined };
    return { databaseUrl: urlOf(this.workspace.connections.get(database.connectionId)) };
  }

  private update(id: number, changes: Partial<RunState>): RunSummary {
    return updateRun(this.workspace, id, changes);
  }
}

function uploadIdsOf({ inputs }: RunSetup): string[] {
  return [...new Set(Object.values(inputs).flatMap((input) => (input.kind === "upload" ? input.uploadId : [])))];
}
