import type { Input } from "@millrace/engine";
import type { BatchRecord, ExecutionSettings, RunTotals } from "@millrace/shared";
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
import { ActiveRun, type RunObserver } from "../runs/active-run.ts";
import type { Download } from "../runs/run-folder.ts";
import type { Workspace } from "./workspace.ts";

const BATCHES_BETWEEN_THINNINGS = 200;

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
  private readonly active = new Map<number, { run: ActiveRun; recorded: Promise<void> }>();
  private closing = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly checker: JobChecker,
    private readonly defaults: ExecutionSettings,
    private readonly log: Logger,
  ) {}

  start(jobId: number, setup: RunSetup): RunSummary {
    const job = this.workspace.jobs.get(jobId);
    const inputs = this.resolveInputs(setup);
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
      .compileChecked(job.source)
      .then((compiled) => ({ compiled, params: setup.params, inputs, settings, dir: folder.dir }));
    const run = new ActiveRun(order, folder, this.observerOf(id));
    const recorded = run.ended
      .then(({ status, failure }) => {
        this.active.delete(id);
        const interrupted = this.closing && status === "stopped";
        this.update(id, { status: interrupted ? "interrupted" : status, failure, endedAt: Date.now() });
      })
      .catch((error: unknown) => this.log.error({ err: error, run: id }, "The end of a run could not be recorded"));
    this.active.set(id, { run, recorded });
    return this.update(id, {});
  }

  list(jobId: number): RunSummary[] {
    return this.workspace.runs.list(this.workspace.jobs.get(jobId).id);
  }

  get(id: number): RunDetail {
    const { runs, uploads } = this.workspace;
    const definition = runs.definition(id);
    const url = (download: Download): string | null => {
      const file = statSync(this.workspace.runFolder(id).pathOf(download), { throwIfNoEntry: false });
      return file && (file.size > 0 || download !== "problems") ? `/downloads/${id}/${download}` : null;
    };
    return {
      ...runs.get(id),
      ...definition,
      uploads: uploadIdsOf(definition.setup).flatMap((uploadId) => uploads.find(uploadId) ?? []),
      downloads: { output: url("output"), state: url("state"), problems: url("problems"), log: url("log") },
    };
  }

  activeRun(id: number): ActiveRun | undefined {
    return this.active.get(id)?.run;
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

  reconfigure(id: number, settings: Partial<ExecutionSettings>): RunSummary {
    const current = this.workspace.runs.get(id).settings;
    const run = this.activeRun(id);
    if (!run) throw new TRPCError({ code: "CONFLICT", message: "This run has ended, so its settings can't change" });
    run.reconfigure(settings);
    return this.update(id, { settings: { ...current, ...settings } });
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

  private observerOf(id: number): RunObserver {
    const { runs, results } = this.workspace;
    let unthinned = 0;
    let latestBatch = 0;
    return {
      described: (description) => {
        runs.describe(id, description);
        if (runs.get(id).status === "starting") this.update(id, { status: "running" });
      },
      reported: (report) => {
        const { totals, progress, settings, sparkline, batches, stride } = report;
        results.add(id, report);
        unthinned += batches.length;
        if (stride > 1 && unthinned >= BATCHES_BETWEEN_THINNINGS) {
          results.thinBatches(id, stride, this.workspace.runFolder(id).savedBatchIds());
          unthinned = 0;
        }
        const fresh = batches.filter((batch) => batch.id > latestBatch);
        latestBatch = fresh.at(-1)?.id ?? latestBatch;
        const throughput = totals.seconds > 0 ? totals.events / totals.seconds : 0;
        this.update(id, { totals, progress, settings, sparkline, throughput }, fresh);
      },
    };
  }

  private update(id: number, changes: Partial<RunState>, batches: BatchRecord[] = []): RunSummary {
    const run = this.workspace.runs.update(id, changes);
    this.workspace.feed.publish({ kind: "run", run, batches });
    return run;
  }
}

function uploadIdsOf({ inputs }: RunSetup): string[] {
  return [...new Set(Object.values(inputs).flatMap((input) => (input.kind === "upload" ? input.uploadId : [])))];
}
