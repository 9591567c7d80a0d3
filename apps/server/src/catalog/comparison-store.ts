import { checkVersion } from "@millrace/engine";
import type { ComparisonResult, ExecutionSettings } from "@millrace/shared";
import type { Comparison, ComparisonSpec, ComparisonSummary } from "../api/comparison-types.ts";
import type { Database } from "./database.ts";
import { notFound } from "./not-found.ts";

/** Of each job, and of the presets together. Beyond this, the oldest that have ended go. */
export const MAX_COMPARISONS = 50;
/** The form of a row's JSON. */
const FORMAT = 1;

type State = Omit<ComparisonSummary, "id" | "jobId">;
type Details = Pick<Comparison, "spec" | "jobVersion" | "result">;
type Row = Pick<ComparisonSummary, "id" | "jobId"> & { state: State };

const SUMMARY = "SELECT id, job_id AS jobId, state_json FROM comparisons";
const HAS_ENDED = "state_json ->> 'endedAt' IS NOT NULL";

export class ComparisonStore {
  constructor(private readonly database: Database) {}

  create(
    jobId: number | null,
    jobVersion: number | null,
    spec: ComparisonSpec | null,
    state: State,
  ): ComparisonSummary {
    const sql = "INSERT INTO comparisons (job_id, job_version, format, spec_json, state_json) VALUES (?, ?, ?, ?, ?)";
    const id = this.database.run(sql, jobId, jobVersion, FORMAT, JSON.stringify(spec), JSON.stringify(state));
    this.database.run(
      `DELETE FROM comparisons WHERE ${HAS_ENDED} AND id IN
         (SELECT id FROM comparisons WHERE job_id IS ? ORDER BY id DESC LIMIT -1 OFFSET ${MAX_COMPARISONS})`,
      jobId,
    );
    return this.summary(id);
  }

  list(jobId: number | undefined): ComparisonSummary[] {
    const sql = `${SUMMARY} WHERE job_id IS NULL OR job_id = coalesce(?, job_id) ORDER BY id DESC`;
    return this.database.all<Row>(sql, jobId ?? null).map(summaryOf);
  }

  unended(): ComparisonSummary[] {
    return this.database.all<Row>(`${SUMMARY} WHERE NOT (${HAS_ENDED})`).map(summaryOf);
  }

  find(id: number): ComparisonSummary | undefined {
    return this.database.all<Row>(`${SUMMARY} WHERE id = ?`, id).map(summaryOf)[0];
  }

  summary(id: number): ComparisonSummary {
    return this.find(id) ?? notFound(`comparison ${id}`);
  }

  details(id: number): Details {
    const sql = "SELECT format, spec_json, job_version AS jobVersion, result_json FROM comparisons WHERE id = ?";
    const { format, ...details } =
      this.database.first<Details & { format: number }>(sql, id) ?? notFound(`comparison ${id}`);
    checkVersion(`Comparison ${id}`, format, FORMAT);
    return details;
  }

  update({ id, jobId, ...state }: ComparisonSummary, result?: ComparisonResult): void {
    const sql = "UPDATE comparisons SET state_json = ?, result_json = coalesce(?, result_json) WHERE id = ?";
    this.database.run(sql, JSON.stringify(state), result ? JSON.stringify(result) : null, id);
  }

  delete(id: number): void {
    this.database.run("DELETE FROM comparisons WHERE id = ?", id);
  }

  /** What waits for the job's next run. */
  applied(jobId: number): Partial<ExecutionSettings> {
    const sql = "SELECT settings_json FROM applied_settings WHERE job_id = ?";
    return this.database.first<{ settings: Partial<ExecutionSettings> }>(sql, jobId)?.settings ?? {};
  }

  setApplied(jobId: number, settings: Partial<ExecutionSettings>): void {
    this.database.run("INSERT OR REPLACE INTO applied_settings VALUES (?, ?)", jobId, JSON.stringify(settings));
  }
}

function summaryOf({ state, ...ids }: Row): ComparisonSummary {
  return { ...ids, ...state };
}
