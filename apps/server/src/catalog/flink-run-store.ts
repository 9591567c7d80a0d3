import type { FlinkRun } from "../api/flink-schemas.ts";
import type { Database } from "./database.ts";
import { notFound } from "./not-found.ts";

/** What a run on Flink was started with, from which a restarted server can follow it on. */
export interface FlinkDefinition {
  source: string;
  folder: string;
  sql: string | null;
}

type Stored = { id: number; run: Omit<FlinkRun, "id"> };

export class FlinkRunStore {
  constructor(private readonly database: Database) {}

  /** The newest first; of all jobs if none is given. */
  list(jobId: number | null): FlinkRun[] {
    const sql = "SELECT id, run_json FROM flink_runs WHERE job_id = coalesce(?, job_id) ORDER BY id DESC";
    return this.database.all<Stored>(sql, jobId).map(({ id, run }) => ({ ...run, id }));
  }

  get(id: number): FlinkRun {
    const stored = this.database.first<Stored>("SELECT id, run_json FROM flink_runs WHERE id = ?", id);
    return { ...(stored ?? notFound(`run ${id} on Flink`)).run, id };
  }

  definition(id: number): FlinkDefinition {
    const sql = "SELECT definition_json FROM flink_runs WHERE id = ?";
    return (this.database.first<{ definition: FlinkDefinition }>(sql, id) ?? notFound(`run ${id} on Flink`)).definition;
  }

  add(run: Omit<FlinkRun, "id">, definition: FlinkDefinition): FlinkRun {
    const sql = "INSERT INTO flink_runs (job_id, run_json, definition_json) VALUES (?, ?, ?)";
    return { ...run, id: this.database.run(sql, run.jobId, JSON.stringify(run), JSON.stringify(definition)) };
  }

  update(id: number, changes: Partial<FlinkRun>): void {
    this.database.run(
      "UPDATE flink_runs SET run_json = ? WHERE id = ?",
      JSON.stringify({ ...this.get(id), ...changes }),
      id,
    );
  }

  keepSql(id: number, sql: string): void {
    this.database.run(
      "UPDATE flink_runs SET definition_json = ? WHERE id = ?",
      JSON.stringify({ ...this.definition(id), sql }),
      id,
    );
  }

  delete(id: number): void {
    this.database.run("DELETE FROM flink_runs WHERE id = ?", id);
  }
}
