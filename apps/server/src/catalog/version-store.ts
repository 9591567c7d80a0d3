import type { Job } from "../api/job-types.ts";
import type { JobVersion, VersionReason, VersionSummary } from "../api/version-types.ts";
import type { Database } from "./database.ts";
import { notFound } from "./not-found.ts";

/** Beyond this many of a job, a version goes unless it has a note or a run. */
export const MAX_VERSIONS = 500;

const RUNS_ON_IT = "FROM runs WHERE runs.job_id = kept.job_id AND job_version = kept.version";
const COLUMNS = `kept.version, reason, note_json, restored_from AS restoredFrom, kept.created_at AS createdAt,
                 (SELECT json_group_array(number) ${RUNS_ON_IT}) AS runNumbers_json`;

export class VersionStore {
  constructor(private readonly database: Database) {}

  list(jobId: number): VersionSummary[] {
    const sql = `SELECT ${COLUMNS} FROM job_versions AS kept WHERE job_id = ? ORDER BY version DESC`;
    return this.database.all(sql, jobId);
  }

  get(jobId: number, version: number): JobVersion {
    const sql = `SELECT ${COLUMNS}, language, kept.source_json FROM job_versions AS kept JOIN jobs ON id = job_id
                 WHERE job_id = ? AND kept.version = ?`;
    return this.database.first<JobVersion>(sql, jobId, version) ?? notFound(`version ${version} of this job`);
  }

  /** Every job has one, from its creation on. */
  newest(jobId: number): Pick<JobVersion, "version" | "source"> {
    const sql = "SELECT version, source_json FROM job_versions WHERE job_id = ? ORDER BY version DESC LIMIT 1";
    return this.database.first<JobVersion>(sql, jobId)!;
  }

  /** Does nothing if the job's version has been kept already. */
  add({ id, version, source }: Job, reason: VersionReason, restoredFrom: number | null = null): void {
    const sql = `INSERT OR IGNORE INTO job_versions (job_id, version, source_json, reason, restored_from, created_at)
                 VALUES (?, ?, ?, ?, ?, ?)`;
    this.database.run(sql, id, version, JSON.stringify(source), reason, restoredFrom, Date.now());
    this.database.run(
      `DELETE FROM job_versions AS kept
       WHERE job_id = ? AND version <= ? AND note_json = '""' AND NOT EXISTS (SELECT 1 ${RUNS_ON_IT})`,
      id,
      version - MAX_VERSIONS,
    );
  }

  annotate(jobId: number, version: number, note: string): JobVersion {
    const sql = "UPDATE job_versions SET note_json = ? WHERE job_id = ? AND version = ?";
    this.database.run(sql, JSON.stringify(note), jobId, version);
    return this.get(jobId, version);
  }
}
