import type { QueryState, RunSample } from "../api/types.ts";
import type { Report } from "../runs/protocol.ts";
import type { Database } from "./database.ts";

const MAX_SAMPLES = 1000;

/** What is measured of runs over time, and of their queries. */
export class MetricStore {
  constructor(private readonly database: Database) {}

  /** Keeps the newest sample and every `stride`th. The stride doubles as the run goes on, so it is covered evenly. */
  add(runId: number, { sample, queries }: Report): void {
    const stride = 2 ** Math.max(0, Math.ceil(Math.log2(sample.id / MAX_SAMPLES)));
    this.database.transaction(() => {
      this.database.run("DELETE FROM samples WHERE run_id = ? AND (id - 1) % ? != 0", runId, stride);
      this.database.run("INSERT INTO samples VALUES (?, ?, ?)", runId, sample.id, JSON.stringify(sample));
      if (queries)
        this.database.run("INSERT OR REPLACE INTO query_states VALUES (?, ?)", runId, JSON.stringify(queries));
    });
  }

  cutBack(runId: number, lastSample: number): void {
    this.database.run("DELETE FROM samples WHERE run_id = ? AND id > ?", runId, lastSample);
  }

  samples(runId: number): RunSample[] {
    return this.database
      .all<{ sample: RunSample }>("SELECT sample_json FROM samples WHERE run_id = ? ORDER BY id", runId)
      .map(({ sample }) => sample);
  }

  queries(runId: number): QueryState {
    const stored = this.database.first<{ state: QueryState }>(
      "SELECT state_json FROM query_states WHERE run_id = ?",
      runId,
    );
    return stored?.state ?? { queries: [], operators: [] };
  }
}
