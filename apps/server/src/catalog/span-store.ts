import type { HistoryRange } from "../api/history-types.ts";
import { cellWidthAt, groupByCell } from "../history/grid.ts";
import { mergeSpans } from "../history/merge-spans.ts";
import type { Span } from "../history/span.ts";
import type { Database } from "./database.ts";

/** What runs did over time: the recent past in short spans, and the distant past in long ones. */
export class SpanStore {
  constructor(private readonly database: Database) {}

  /** If the wall clock has been set back since an earlier process of the run, the spans are moved to follow its own. */
  add(runId: number, spans: readonly Span[]): void {
    let endAt = this.extent(runId)?.toAt ?? -Infinity;
    for (const span of spans) {
      const lateMs = Math.max(0, endAt - span.fromAt);
      const fromAt = Math.max(endAt, span.fromAt);
      endAt = span.toAt + lateMs;
      this.put(runId, { ...span, fromAt, toAt: endAt });
    }
  }

  /** Age counts from the run's newest span, so a run that has ended keeps its last minutes in detail. */
  thin(runId: number): void {
    const { database } = this;
    const ends = database.all<{ toAt: number }>("SELECT to_at AS toAt FROM spans WHERE run_id = ? ORDER BY 1", runId);
    const groups = groupByCell(ends, ({ toAt }) => cellWidthAt(ends[ends.length - 1].toAt - toAt));
    const inGroup = "run_id = ? AND to_at BETWEEN ? AND ?";
    database.transaction(() => {
      for (const group of groups.filter(({ length }) => length > 1)) {
        const bounds = [runId, group[0].toAt, group[group.length - 1].toAt];
        const merged = this.select(inGroup, ...bounds).reduce(mergeSpans);
        database.run(`DELETE FROM spans WHERE ${inGroup}`, ...bounds);
        this.put(runId, merged);
      }
    });
  }

  /** A resumed run gives the ids after `lastBatch` to other batches. */
  forgetBatchesAfter(runId: number, lastBatch: number): void {
    for (const { batches, ...span } of this.select("run_id = ? AND slowest_batch > ?", runId, lastBatch))
      this.put(runId, { ...span, batches: batches && { ...batches, slowest: null } });
  }

  slowestBatches(runId: number): number[] {
    const sql = "SELECT slowest_batch AS id FROM spans WHERE run_id = ? AND slowest_batch IS NOT NULL";
    return this.database.all<{ id: number }>(sql, runId).map(({ id }) => id);
  }

  /** Those that reach into the range. */
  between(runId: number, fromAt = 0, toAt = Number.MAX_SAFE_INTEGER): Span[] {
    return this.select("run_id = ? AND to_at > ? AND from_at < ?", runId, fromAt, toAt);
  }

  extent(runId: number): HistoryRange["extent"] {
    const sql = `SELECT from_at AS fromAt, (SELECT max(to_at) FROM spans WHERE run_id = ?) AS toAt
                 FROM spans WHERE run_id = ? ORDER BY to_at LIMIT 1`;
    return this.database.first(sql, runId, runId) ?? null;
  }

  private put(runId: number, span: Span): void {
    const values = [runId, span.toAt, span.fromAt, span.batches?.slowest?.id ?? null, JSON.stringify(span)];
    this.database.run("INSERT OR REPLACE INTO spans VALUES (?, ?, ?, ?, ?)", ...values);
  }

  private select(condition: string, ...values: number[]): Span[] {
    return this.database
      .all<{ span: Span }>(`SELECT span_json FROM spans WHERE ${condition} ORDER BY to_at`, ...values)
      .map(({ span }) => span);
  }
}
