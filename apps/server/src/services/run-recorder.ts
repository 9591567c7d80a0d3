import type { BatchRecord, JobDescription } from "@millrace/shared";
import type { RelationRows, RunSample, RunSummary } from "../api/types.ts";
import type { RunState } from "../catalog/run-store.ts";
import type { RunObserver } from "../runs/active-run.ts";
import type { Report } from "../runs/protocol.ts";
import { RateHistory } from "../runs/rate-history.ts";
import type { Workspace } from "./workspace.ts";

const BATCHES_BETWEEN_THINNINGS = 200;

/** Changes a run in the catalog, and tells the tabs. */
export function updateRun(
  workspace: Workspace,
  id: number,
  changes: Partial<RunState>,
  news: { batches: BatchRecord[]; samples: RunSample[] } = { batches: [], samples: [] },
): RunSummary {
  const run = workspace.runs.update(id, changes);
  workspace.feed.publish({ kind: "run", run, ...news });
  return run;
}

/** Keeps what a run's process says. */
export class RunRecorder implements RunObserver {
  private readonly eventRates = new RateHistory();
  private unthinned = 0;
  private latestBatch = 0;
  private descriptions = 0;
  private announcedDescriptions = 1;

  constructor(
    private readonly workspace: Workspace,
    private readonly id: number,
  ) {}

  described(description: JobDescription): void {
    const { workspace, id } = this;
    workspace.runs.describe(id, description);
    this.descriptions++;
    if (workspace.runs.get(id).status === "starting") updateRun(workspace, id, { status: "running" });
  }

  reported(report: Report): void {
    const { workspace, id } = this;
    const { totals, progress, settings, batches, stride, sample } = report;
    workspace.results.add(id, report);
    workspace.metrics.add(id, report);
    this.unthinned += batches.length;
    if (stride > 1 && this.unthinned >= BATCHES_BETWEEN_THINNINGS) {
      workspace.results.thinBatches(id, stride, workspace.runFolder(id).savedBatchIds());
      this.unthinned = 0;
    }
    // A change of queries is announced only now that their list has been stored too.
    if (report.queries && this.descriptions > this.announcedDescriptions) {
      this.announcedDescriptions = this.descriptions;
      workspace.feed.publish({ kind: "queries", runId: id });
    }
    const fresh = batches.filter((batch) => batch.id > this.latestBatch);
    this.latestBatch = fresh.at(-1)?.id ?? this.latestBatch;
    const throughput = totals.seconds > 0 ? totals.events / totals.seconds : 0;
    this.eventRates.add(sample.atMs, sample.events);
    // A job without transactions has no batches to draw.
    const sparkline = totals.batches > 0 ? report.sparkline : this.eventRates.rates();
    const changes = { totals, progress, settings, sparkline, throughput };
    updateRun(workspace, id, changes, { batches: fresh, samples: [sample] });
  }

  relationEnded(output: number, contents: RelationRows): void {
    this.workspace.results.keepRelation(this.id, output, contents);
  }
}
