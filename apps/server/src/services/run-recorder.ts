import type { BatchRecord, JobDescription } from "@millrace/shared";
import type { RelationRows, RunSample, RunSummary } from "../api/types.ts";
import type { RunState } from "../catalog/run-store.ts";
import type { RunObserver } from "../runs/run-attempt.ts";
import type { Mark, Report } from "../runs/protocol.ts";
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

/** Keeps what one process of a run says. */
export class RunRecorder implements RunObserver {
  private eventRates = new RateHistory();
  private unthinned = 0;
  private latestBatch = 0;
  private descriptions = 0;
  private announcedDescriptions = 1;

  constructor(
    private readonly workspace: Workspace,
    private readonly id: number,
    private readonly onStarted: () => void,
  ) {}

  built(description: JobDescription): void {
    if (!this.workspace.runs.definition(this.id).description) this.workspace.runs.describe(this.id, description);
  }

  opened(mark: Mark): void {
    const { results, metrics } = this.workspace;
    results.cutBack(this.id, mark);
    metrics.cutBack(this.id, mark.sample);
    this.latestBatch = mark.batch;
    this.eventRates = new RateHistory();
    for (const { atMs, events } of metrics.samples(this.id)) this.eventRates.add(atMs, events);
  }

  started(): void {
    this.onStarted();
  }

  described(description: JobDescription): void {
    this.workspace.runs.describe(this.id, description);
    this.descriptions++;
  }

  sync(): void {
    this.workspace.sync();
  }

  reported(report: Report): void {
    const { workspace, id } = this;
    const { totals, progress, settings, health, batches, stride, sample } = report;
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
    const changes = { totals, progress, settings, health, sparkline, throughput };
    updateRun(workspace, id, changes, { batches: fresh, samples: [sample] });
  }

  relationEnded(output: number, contents: RelationRows): void {
    this.workspace.results.keepRelation(this.id, output, contents);
  }
}
