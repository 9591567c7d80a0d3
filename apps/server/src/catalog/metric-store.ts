import type { Counts, HistoryMark, LatestFigures } from "../api/history-types.ts";
import type { QueryState } from "../api/result-types.ts";
import { combineCounts, NO_COUNTS } from "../history/span.ts";
import type { Report } from "../runs/protocol.ts";
import type { Database } from "./database.ts";
import { SpanStore } from "./span-store.ts";

const MAX_MARKS = 500;

/** What is measured of runs: over time, and as of their last report. */
export class MetricStore {
  readonly spans: SpanStore;

  constructor(private readonly database: Database) {
    this.spans = new SpanStore(database);
  }

  add(runId: number, { spans, latest, totals, queries }: Report): void {
    const { database } = this;
    database.transaction(() => {
      this.spans.add(runId, spans);
      const counted = combineCounts(this.counted(runId), totals, Math.max);
      const sql = "INSERT OR REPLACE INTO latest_figures VALUES (?, ?, ?)";
      database.run(sql, runId, JSON.stringify(latest), JSON.stringify(counted));
      if (queries) database.run("INSERT OR REPLACE INTO query_states VALUES (?, ?)", runId, JSON.stringify(queries));
    });
  }

  /** The highest totals that the run has reported, which its spans account for. */
  counted(runId: number): Counts {
    const sql = "SELECT counted_json FROM latest_figures WHERE run_id = ?";
    return this.database.first<{ counted: Counts }>(sql, runId)?.counted ?? NO_COUNTS;
  }

  latest(runId: number): LatestFigures {
    const sql = "SELECT figures_json FROM latest_figures WHERE run_id = ?";
    const stored = this.database.first<{ figures: LatestFigures }>(sql, runId);
    return stored?.figures ?? { invocations: [], synopsisBytes: null };
  }

  /** Notes that something has just happened to the run. Only the newest marks are kept. */
  mark(runId: number, kind: HistoryMark["kind"], text: string): void {
    const { database } = this;
    const sql = "INSERT INTO marks (run_id, at, kind, text_json) SELECT id, ?, ?, ? FROM runs WHERE id = ?";
    database.run(sql, Date.now(), kind, JSON.stringify(text), runId);
    const surplus = "SELECT id FROM marks WHERE run_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?";
    database.run(`DELETE FROM marks WHERE id IN (${surplus})`, runId, MAX_MARKS);
  }

  marks(runId: number, fromAt = 0, toAt = Number.MAX_SAFE_INTEGER): HistoryMark[] {
    const sql = "SELECT at, kind, text_json FROM marks WHERE run_id = ? AND at BETWEEN ? AND ? ORDER BY id";
    return this.database.all(sql, runId, fromAt, toAt);
  }

  queries(runId: number): QueryState {
    const stored = this.database.first<{ state: QueryState }>(
      "SELECT state_json FROM query_states WHERE run_id = ?",
      runId,
    );
    return stored?.state ?? { queries: [], operators: [] };
  }
}
