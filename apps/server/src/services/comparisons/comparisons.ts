import type { ExecutionSettings, PresetDescription, PresetName } from "@millrace/shared";
import { rmSync } from "node:fs";
import type { Logger } from "pino";
import type { AppliedVariant, Comparison, ComparisonService } from "../../api/comparison-types.ts";
import type { ComparisonSpec, ComparisonSummary } from "../../api/comparison-types.ts";
import { notFound } from "../../catalog/not-found.ts";
import type { JobChecker } from "../../checking/job-checker.ts";
import { PRESETS } from "../../compare/presets/descriptions.ts";
import type { ComparisonRequest } from "../../compare/protocol.ts";
import { conflict } from "../refusal.ts";
import type { Runs } from "../runs/runs.ts";
import { pinDraft } from "../versions.ts";
import type { Workspace } from "../workspace.ts";
import { plannerOf, titleOf } from "./comparison-plan.ts";
import { ComparisonRunner, scratchRootOf } from "./comparison-runner.ts";

const MAX_UNENDED = 10;

/** Comparisons take turns, since two at once would measure each other. */
export class Comparisons implements ComparisonService {
  private readonly runners = new Map<number, ComparisonRunner>();
  private isClosing = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly runs: Runs,
    private readonly checker: JobChecker,
    private readonly log: Logger,
  ) {
    const { comparisons } = workspace;
    for (const left of comparisons.unended())
      comparisons.update({ ...left, status: "interrupted", endedAt: Date.now() });
    rmSync(scratchRootOf(workspace), { recursive: true, force: true });
  }

  presets(): PresetDescription[] {
    return Object.values(PRESETS);
  }

  start(jobId: number, spec: ComparisonSpec): ComparisonSummary {
    const job = pinDraft(this.workspace, jobId, "compared");
    const prepare = plannerOf(this.workspace, this.checker, job, spec);
    return this.enqueue({ jobId, jobVersion: job.version, spec, preset: null, title: titleOf(spec) }, prepare);
  }

  startPreset(preset: PresetName): ComparisonSummary {
    const { title } = PRESETS[preset];
    return this.enqueue({ jobId: null, jobVersion: null, spec: null, preset, title }, async () => ({ preset }));
  }

  list(jobId: number | undefined): ComparisonSummary[] {
    return this.workspace.comparisons.list(jobId).map((saved) => this.runners.get(saved.id)?.summary ?? saved);
  }

  get(id: number): Comparison {
    const details = this.workspace.comparisons.details(id);
    const downloads = details.result && {
      csv: `/downloads/comparisons/${id}/csv`,
      json: `/downloads/comparisons/${id}/json`,
    };
    return { ...this.summary(id), ...details, downloads };
  }

  async cancel(id: number): Promise<ComparisonSummary> {
    await this.runners.get(id)?.stop("cancelled");
    return this.summary(id);
  }

  async delete(id: number): Promise<void> {
    await this.cancel(id);
    this.workspace.comparisons.delete(id);
    this.workspace.feed.publish({ kind: "comparison", id, comparison: null });
  }

  async apply(id: number, variant: number): Promise<AppliedVariant> {
    const { jobs, runs, comparisons, feed } = this.workspace;
    const { jobId, spec } = this.get(id);
    if (jobId === null || spec === null) conflict("A preset runs a job of its own, so there is no job to apply it to");
    const { settings: own, version } = spec.variants[variant] ?? notFound(`variant ${variant} of this comparison`);
    if (version !== undefined) jobs.versions.get(jobId, version);
    const runIds =
      Object.keys(own).length === 0 ? [] : runs.list(jobId).flatMap((run) => (this.runs.held(run.id) ? run.id : []));
    // First, since a run may refuse.
    for (const runId of runIds) await this.runs.reconfigure(runId, own);
    const settings = { ...comparisons.applied(jobId), ...own };
    comparisons.setApplied(jobId, settings);
    const restored = version === undefined ? null : jobs.restore(jobId, version).version;
    feed.publish({ kind: "job", jobId });
    return { settings, runIds, version: restored };
  }

  appliedSettings(jobId: number): Partial<ExecutionSettings> {
    return this.workspace.comparisons.applied(this.workspace.jobs.get(jobId).id);
  }

  busyJobs(): string[] {
    const { jobs, runs } = this.workspace;
    const active = runs.unended().filter(({ isPaused }) => !isPaused);
    return active.map(({ jobId }) => jobs.get(jobId).name);
  }

  /** For a job that is about to be deleted. */
  async cancelAllOf(jobId: number): Promise<void> {
    const own = [...this.runners.values()].filter(({ summary }) => summary.jobId === jobId);
    await Promise.all(own.map((runner) => runner.stop("cancelled")));
  }

  async failAll(cause: string): Promise<void> {
    await Promise.allSettled([...this.runners.values()].map((runner) => runner.fail(cause)));
  }

  async close(): Promise<void> {
    this.isClosing = true;
    await Promise.allSettled([...this.runners.values()].map((runner) => runner.stop("interrupted")));
  }

  private summary(id: number): ComparisonSummary {
    return this.runners.get(id)?.summary ?? this.workspace.comparisons.summary(id);
  }

  private enqueue(
    { jobId, jobVersion, spec, ...names }: Pick<Comparison, "jobId" | "jobVersion" | "spec" | "preset" | "title">,
    prepare: () => Promise<ComparisonRequest>,
  ): ComparisonSummary {
    const { workspace, runners } = this;
    if (this.isClosing) conflict("The server is shutting down");
    if (runners.size >= MAX_UNENDED) conflict(`${MAX_UNENDED} comparisons are under way. Wait for one, or cancel it`);
    const summary = workspace.comparisons.create(jobId, jobVersion, spec, {
      ...names,
      ...{ status: "queued", startedAt: Date.now(), endedAt: null, revision: 0 },
      ...{
        progress: { done: 0, total: 0, step: "waiting for its turn" },
        agreement: null,
        winner: null,
        failure: null,
      },
    });
    const { id } = summary;
    workspace.feed.publish({ kind: "comparison", id, comparison: summary });
    const turn = Promise.allSettled([...runners.values()].map(({ ended }) => ended));
    const runner = new ComparisonRunner(workspace, summary, turn, prepare, () => this.busyJobs());
    runners.set(id, runner);
    void runner.ended
      .catch((error: unknown) => this.log.error({ err: error, comparison: id }, "A comparison could not be recorded"))
      .finally(() => runners.delete(id));
    return summary;
  }
}
