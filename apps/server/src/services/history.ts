import type { BatchRecord } from "@millrace/shared";
import type { BatchPageRequest, HistoryRangeRequest } from "../api/history-schemas.ts";
import type { HistoryService } from "../api/history-service.ts";
import type { BatchPage, HistoryRange, LatestFigures } from "../api/history-types.ts";
import { groupByCell } from "../history/grid.ts";
import { mergeSpans } from "../history/merge-spans.ts";
import { pointOf } from "../history/span.ts";
import type { Workspace } from "./workspace.ts";

/** The figures of runs over time. */
export class History implements HistoryService {
  constructor(
    private readonly workspace: Workspace,
    private readonly retained: (runId: number) => Promise<number[]>,
  ) {}

  range({ runId, fromAt, toAt, stepMs = 1 }: HistoryRangeRequest): HistoryRange {
    const { metrics, runs } = this.workspace;
    const spans = metrics.spans.between(runs.get(runId).id, fromAt, toAt);
    return {
      points: groupByCell(spans, () => stepMs).map((group) => pointOf(group.reduce(mergeSpans))),
      marks: metrics.marks(runId, fromAt, toAt),
      extent: metrics.spans.extent(runId),
    };
  }

  extent(runId: number): HistoryRange["extent"] {
    return this.workspace.metrics.spans.extent(this.workspace.runs.get(runId).id);
  }

  latest(runId: number): LatestFigures {
    return this.workspace.metrics.latest(this.workspace.runs.get(runId).id);
  }

  async batches({ runId, firstBatch, lastBatch, retainedOnly, offset, limit }: BatchPageRequest): Promise<BatchPage> {
    const { results } = this.workspace;
    // Read before the job is asked, so that none is newer than its answer.
    const stored = results.batchIds(runId, firstBatch, lastBatch);
    const retained = new Set(await this.retained(runId));
    const listed = stored.filter((batch) => !retainedOnly || retained.has(batch)).reverse();
    const records = listed.slice(offset, offset + limit).flatMap((batch) => results.batch(runId, batch) ?? []);
    return { batches: records.map((record) => ({ record, isRetained: retained.has(record.id) })), kept: listed.length };
  }

  batch(runId: number, batch: number): BatchRecord | null {
    return this.workspace.results.batch(this.workspace.runs.get(runId).id, batch);
  }
}
