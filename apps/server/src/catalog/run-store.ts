import type { JobDescription } from "@millrace/shared";
import type { Program } from "../api/job-types.ts";
import type { RunSummary } from "../api/run-types.ts";
import type { RunSetup } from "../api/setup-schemas.ts";
import type { Database } from "./database.ts";
import { notFound } from "./not-found.ts";

type RunIdentity = Pick<RunSummary, "id" | "jobId" | "jobVersion" | "number" | "startedAt">;

/** The part of a run that changes as it goes. */
export type RunState = Omit<RunSummary, keyof RunIdentity>;

export interface RunDefinition extends Program {
  setup: RunSetup;
  description: JobDescription | null;
}

/** What a run executes: one version of its job's source, and the user's choices. */
export interface RunVersion {
  jobVersion: number;
  source: string;
  setup: RunSetup;
}

export interface PendingDeploy extends RunVersion {
  dropData: boolean;
  /** How the run had ended, if it had. A failed deploy leaves it so. */
  before: Pick<RunState, "status" | "failure"> | null;
}

const SELECT_RUNS =
  "SELECT id, job_id AS jobId, job_version AS jobVersion, number, started_at AS startedAt, state_json FROM runs";

export class RunStore {
  constructor(private readonly database: Database) {}

  create(jobId: number, { jobVersion, source, setup }: RunVersion, state: RunState, backupId?: string): RunSummary {
    return this.database.transaction(() => {
      this.database.run("UPDATE jobs SET runs_started = runs_started + 1 WHERE id = ?", jobId);
      const id = this.database.run(
        `INSERT INTO runs (job_id, job_version, number, started_at, state_json)
         SELECT id, ?, runs_started, ?, ? FROM jobs WHERE id = ?`,
        jobVersion,
        Date.now(),
        JSON.stringify(state),
        jobId,
      );
      const sql = "INSERT INTO run_definitions (run_id, source_json, setup_json, backup_id) VALUES (?, ?, ?, ?)";
      this.database.run(sql, id, JSON.stringify(source), JSON.stringify(setup), backupId ?? null);
      return this.get(id);
    });
  }

  get(id: number): RunSummary {
    return this.select("WHERE id = ?", id)[0] ?? notFound(`run ${id}`);
  }

  list(jobId: number): RunSummary[] {
    return this.select("WHERE job_id = ? ORDER BY id DESC", jobId);
  }

  /** The one that is live, or else the newest. */
  latest(jobId: number): RunSummary | null {
    return (
      this.select("WHERE job_id = ? ORDER BY state_json ->> 'endedAt' IS NOT NULL, id DESC LIMIT 1", jobId)[0] ?? null
    );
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

  /** At start-up, these are the runs that an earlier server left behind. */
  unended(): RunSummary[] {
    return this.select("WHERE state_json ->> 'endedAt' IS NULL ORDER BY id");
  }

  count(jobId: number): number {
    const sql = "SELECT count(*) AS count FROM runs WHERE job_id = ?";
    return this.database.first<{ count: number }>(sql, jobId)?.count ?? 0;
  }

  /** Of every run. */
  ends(): Pick<RunSummary, "id" | "jobId" | "endedAt">[] {
    return this.database.all("SELECT id, job_id AS jobId, state_json ->> 'endedAt' AS endedAt FROM runs");
  }

  /** False for an id that this catalog never gave out, as when an older copy of it has been put back. */
  wasDeleted(id: number): boolean {
    const sql = `SELECT 1 FROM sqlite_sequence
                 WHERE name = 'runs' AND seq >= ? AND NOT EXISTS (SELECT 1 FROM runs WHERE id = ?)`;
    return this.database.first(sql, id, id) !== undefined;
  }

  backupOf(id: number): string | null {
    const sql = "SELECT backup_id AS backupId FROM run_definitions WHERE run_id = ?";
    return this.database.first<{ backupId: string | null }>(sql, id)?.backupId ?? null;
  }

  pendingDeploy(id: number): PendingDeploy | null {
    const sql = "SELECT deploy_json FROM run_definitions WHERE run_id = ?";
    return this.database.first<{ deploy: PendingDeploy | null }>(sql, id)?.deploy ?? null;
  }

  setPendingDeploy(id: number, deploy: PendingDeploy | null): void {
    this.database.run("UPDATE run_definitions SET deploy_json = ? WHERE run_id = ?", JSON.stringify(deploy), id);
  }

  /** Makes a pending deploy the run's version. */
  switchTo(id: number, { jobVersion, source, setup }: RunVersion): void {
    this.database.transaction(() => {
      const sql = "UPDATE run_definitions SET source_json = ?, setup_json = ?, deploy_json = 'null' WHERE run_id = ?";
      this.database.run(sql, JSON.stringify(source), JSON.stringify(setup), id);
      this.database.run("UPDATE runs SET job_version = ? WHERE id = ?", jobVersion, id);
    });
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
