import type { ComparisonResult } from "@millrace/shared";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { ComparisonSummary } from "../../api/comparison-types.ts";
import { compareInProcess } from "../../compare/compare-in-process.ts";
import { REMOVAL_RETRIES, type ComparisonRequest, type Ending } from "../../compare/protocol.ts";
import { failureOf, type Failure } from "../../failure.ts";
import { runFailureOf } from "../runs/run-keeper.ts";
import type { Workspace } from "../workspace.ts";

/** Takes one comparison from the queue to its end, and keeps the catalog and the tabs up to date with it. */
export class ComparisonRunner {
  private readonly stopping = new AbortController();
  private stoppedAs: "cancelled" | "interrupted" = "cancelled";
  private failure: Failure | null = null;
  private readonly rivals = new Set<string>();
  private result: ComparisonResult | undefined;
  /** Resolves once the catalog says that it has ended. */
  readonly ended: Promise<void>;

  /** `summary` is ahead of the catalog, which isn't written for progress alone. */
  constructor(
    private readonly workspace: Workspace,
    public summary: ComparisonSummary,
    turn: Promise<unknown>,
    prepare: () => Promise<ComparisonRequest>,
    private readonly busyJobs: () => string[],
  ) {
    const stopped = new Promise((resolve) => this.stopping.signal.addEventListener("abort", resolve));
    this.ended = Promise.race([turn, stopped])
      .then(() => this.run(prepare))
      .catch((error: unknown): Ending => ({ kind: "failed", failure: failureOf(error), needsWrites: false }))
      .then((ending) => this.recordEnd(ending));
  }

  stop(status: ComparisonRunner["stoppedAs"]): Promise<void> {
    if (!this.stopping.signal.aborted) this.stoppedAs = status;
    this.stopping.abort();
    return this.ended;
  }

  fail(cause: string): Promise<void> {
    if (!this.stopping.signal.aborted) this.failure = failureOf(cause);
    return this.stop("cancelled");
  }

  private async run(prepare: () => Promise<ComparisonRequest>): Promise<Ending> {
    const { signal } = this.stopping;
    if (signal.aborted) return { kind: "cancelled" };
    this.save({ status: "running", progress: { done: 0, total: 0, step: "preparing" } });
    const request = await prepare();
    const scratchDir = join(scratchRootOf(this.workspace), String(this.summary.id));
    await mkdir(scratchDir, { recursive: true });
    const ending = await compareInProcess(
      { request, scratchDir },
      {
        signal,
        onProgress: (progress) => {
          for (const name of this.busyJobs()) this.rivals.add(name);
          this.announce({ progress });
        },
        onResult: (result) => {
          const rivals = [...this.rivals].map((name) => `The job "${name}" was running, and shared the cores.`);
          this.result = { ...result, warnings: [...rivals, ...result.warnings] };
          this.save({}, this.result);
        },
      },
    );
    await rm(scratchDir, { recursive: true, force: true, maxRetries: REMOVAL_RETRIES });
    return ending;
  }

  private recordEnd(ending: Ending): void {
    const endedAt = Date.now();
    if (ending.kind === "cancelled" && this.failure)
      ending = { kind: "failed", failure: this.failure, needsWrites: false };
    if (ending.kind === "cancelled") return this.save({ status: this.stoppedAs, endedAt });
    if (ending.kind === "failed") {
      const failure = { ...runFailureOf(ending.failure), needsWrites: ending.needsWrites };
      return this.save({ status: "failed", endedAt, failure });
    }
    const { agreement, verdict, variants } = this.result as ComparisonResult;
    const winner = verdict.winner === null ? null : variants[verdict.winner].label;
    this.save({ status: "finished", endedAt, agreement: agreement.kind, winner });
  }

  private save(changes: Partial<ComparisonSummary>, result?: ComparisonResult): void {
    const changed = { ...this.summary, ...changes, revision: this.summary.revision + 1 };
    this.workspace.comparisons.update(changed, result);
    this.announce(changed);
  }

  private announce(changes: Partial<ComparisonSummary>): void {
    this.summary = { ...this.summary, ...changes };
    this.workspace.feed.publish({ kind: "comparison", id: this.summary.id, comparison: this.summary });
  }
}

/** Where running comparisons keep the results that they check. */
export function scratchRootOf(workspace: Workspace): string {
  return join(workspace.dir, "comparing");
}
