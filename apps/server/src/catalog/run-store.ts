import type { JobDescription } from "@millrace/shared";
import type { RunSetup } from "../api/schemas.ts";
import type { Job, Program, RunSummary } from "../api/types.ts";
import type { Database } from "./database.ts";
import { notFound } from "./not-found.ts";

type RunIdentity = Pick<RunSummary, "id" | "jobId" | "jobVersion" | "number" | "startedAt">;

/** The part of a run that changes as it goes. */
export type RunState = Omit<RunSummary, keyof RunIdentity>;

export interface RunDefinition extends Program {
  setup: RunSetup;
  description: JobDescription | null;
}

const SELECT_RUNS =
  "SELECT id, job_id AS jobId, job_version AS jobVersion, number, started_at AS startedAt, state_json FROM runs";

export class RunStore {
  constructor(private readonly database: Database) {}

  create(job: Job, setup: RunSetup, state: RunState): RunSummary {
    return this.database.transaction(() => {
      this.database.run("UPDATE jobs SET runs_started = runs_started + 1 WHERE id = ?", job.id);
      const id = this.database.run(
        `INSERT INTO runs (job_id, job_version, number, started_at, state_json)
         SELECT id, version, runs_started, ?, ? FROM jobs WHERE id = ?`,
        Date.now(),
        JSON.stringify(state),
        job.id,
      );
      const sql = "INSERT INTO run_definitions (run_id, source_json, setup_json) VALUES (?, ?, ?)";
      this.database.run(sql, id, JSON.stringify(job.source), JSON.stringify(setup));
      return this.get(id);
    });
  }

  get(id: number): RunSummary {
    return this.select("WHERE id = ?", id)[0] ?? notFound(`run ${id}`);
  }

  list(jobId: number): RunSummary[] {
    return this.select("WHERE job_id = ? ORDER BY id DESC", jobId);
  }

  latest(jobId: number): RunSummary | null {
    return this.select("WHERE job_id = ? ORDER BY id DESC LIMIT 1", jobId)[0] ?? null;
  }

  definition(id: number): RunDefinition {
    const sql = `SELECT language, definition.source_json, setup_json, description_json
                 FROM run_definitions AS definition JOIN runs ON runs.id = run_id JOIN jobs ON jobs.id = job_id
                 WHERE run_id = ?`;
    return this.database.first<RunDefinition>(sql, id) ?? notFound(`run ${id}`);
  }

  describe(id: number, description: JobDescription): void {
    const sql = "UPDATE run_definitions SET description_json = ? WHERE run_id = ?";
    this.database.run(sql, JSON.stringify(description), id);
  }

  update(id: number, changes: Partial<RunState>): RunSummary {
    const stored = this.database.first<{ state: RunState }>("SELECT state_json FROM runs WHERE id = ?", id);
    const state = { ...stored?.state, ...changes };
    this.database.run("UPDATE runs SET state_json = ? WHERE id = ?", JSON.stringify(state), id);
    return this.get(id);
  }

  /** For start-up, when a run that hasn't ended can only be one that an earlier server left behind. */
  markInterrupted(): void {
    for (const { id, startedAt, totals } of this.select("WHERE state_json ->> 'endedAt' IS NULL")) {
      this.update(id, { status: "interrupted", endedAt: startedAt + Math.round(totals.seconds * 1000) });
    }
  }

  delete(id: number): void {
    this.database.run("DELETE FROM runs WHERE id = ?", id);
  }

  private select(clauses: string, ...values: number[]): RunSummary[] {
    return this.database
      .all<RunIdentity & { state: RunState }>(`${SELECT_RUNS} ${clauses}`, ...values)
      .map(({ state, ...identity }) => ({ ...identity, ...state }));
  }
}
