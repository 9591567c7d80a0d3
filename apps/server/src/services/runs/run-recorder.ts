import type { JobDescription, RunTotals } from "@millrace/shared";
import type { RelationRows } from "../../api/result-types.ts";
import type { RunSummary } from "../../api/run-types.ts";
import type { RunState } from "../../catalog/run-store.ts";
import { RecentFigures } from "../../history/recent-figures.ts";
import type { TroubleLog } from "../../operations/trouble-log.ts";
import type { Mark, Report } from "../../runs/protocol.ts";
import type { RunObserver } from "../../runs/run-attempt.ts";
import type { Workspace } from "../workspace.ts";

const BATCHES_BETWEEN_THINNINGS = 200;
const SPANS_BETWEEN_THINNINGS = 100;
/** Every tab draws again for each event, on cores that it may share with the job. */
const MIN_ANNOUNCEMENT_INTERVAL_MS = 500;

/** Changes a run in the catalog, and tells the tabs. */
export function updateRun(workspace: Workspace, id: number, changes: Partial<RunState>): RunSummary {
  const run = workspace.runs.update(id, changes);
  workspace.feed.publish({ kind: "run", run });
  return run;
}

/** Totals that never go down, not even while a run replays what it had done before a crash. */
export function highestTotalsOf({ totals, earlierTotals = totals }: RunSummary): RunTotals {
  const highest = { ...totals };
  for (const name of Object.keys(totals) as (keyof RunTotals)[])
    highest[name] = Math.max(totals[name], earlierTotals[name]);
  return highest;
}

/** Keeps what one process of a run says. */
export class RunRecorder implements RunObserver {
  private recent = new RecentFigures();
  private readonly unthinned = { batches: 0, spans: 0 };
  private announcedAtMs = -Infinity;
  private descriptions = 0;
  private announcedDescriptions = 1;

  constructor(
    private readonly workspace: Workspace,
    private readonly id: number,
    private readonly troubles: TroubleLog,
    private readonly onStarted: () => void,
  ) {}

  built(description: JobDescription): void {
    if (!this.workspace.runs.definition(this.id).description) this.workspace.runs.describe(this.id, description);
  }

  opened(mark: Mark): void {
    const { runs, results, metrics } = this.workspace;
    const run = runs.get(this.id);
    if (run.health) runs.update(this.id, { earlierTotals: highestTotalsOf(run) });
    results.cutBack(this.id, mark);
    metrics.spans.forgetBatchesAfter(this.id, mark.batch);
    metrics.spans.thin(this.id);
    this.recent = new RecentFigures();
    this.recent.add(metrics.spans.between(this.id));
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
    const { totals, progress, settings, health, spans } = report;
    workspace.results.add(id, report);
    if (report.flow) workspace.flows.add(id, report.flow);
    workspace.metrics.add(id, report);
    this.thin(report);
    this.troubles.note(health);
    // A change of queries is announced only now that their list has been stored too.
    if (report.queries && this.descriptions > this.announcedDescriptions) {
      this.announcedDescriptions = this.descriptions;
      workspace.feed.publish({ kind: "queries", runId: id });
    }
    const throughput = totals.seconds > 0 ? totals.events / totals.seconds : 0;
    this.recent.add(spans);
    const run = workspace.runs.update(id, { totals, progress, settings, health, throughput, ...this.recent.summary });
    if (performance.now() - this.announcedAtMs < MIN_ANNOUNCEMENT_INTERVAL_MS) return;
    this.announcedAtMs = performance.now();
    workspace.feed.publish({ kind: "run", run });
  }

  relationEnded(output: number, contents: RelationRows): void {
    this.workspace.results.keepRelation(this.id, output, contents);
  }

  private thin({ spans, batches, stride }: Report): void {
    const { workspace, id, unthinned } = this;
    if ((unthinned.spans += spans.length) >= SPANS_BETWEEN_THINNINGS) {
      workspace.metrics.spans.thin(id);
      unthinned.spans = 0;
    }
    if ((unthinned.batches += batches.length) >= BATCHES_BETWEEN_THINNINGS && stride > 1) {
      const wanted = [...workspace.runFolder(id).savedBatchIds(), ...workspace.metrics.spans.slowestBatches(id)];
      workspace.results.thinBatches(id, stride, wanted);
      unthinned.batches = 0;
    }
  }
}
