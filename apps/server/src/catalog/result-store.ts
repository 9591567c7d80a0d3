import type { BatchRecord, Problem } from "@millrace/shared";
import type { OutputPage, OutputRow, ProblemPage, RelationRows } from "../api/result-types.ts";
import type { Page } from "../api/schemas.ts";
import type { Mark, Report } from "../runs/protocol.ts";
import type { Database } from "./database.ts";

const NEWEST_BATCHES_KEPT = 200;

/** The bounded part of what runs produce. Everything else is in each run's folder. */
export class ResultStore {
  constructor(private readonly database: Database) {}

  add(runId: number, { batches, outputs, problems }: Report): void {
    this.database.transaction(() => {
      this.insertEach("INSERT OR IGNORE INTO batches SELECT ?, value ->> 'id', value", batches, runId);
      this.insertEach("INSERT INTO problems (run_id, problem_json) SELECT ?, value", problems, runId);
      outputs.forEach(({ total, rows }, output) => {
        this.database.run("INSERT OR REPLACE INTO output_counts VALUES (?, ?, ?)", runId, output, total);
        this.insertEach("INSERT INTO output_rows SELECT ?, ?, value ->> 'index', value", rows, runId, output);
      });
    });
  }

  /** Forgets what a resumed run is about to report again, and the relations of a run that had ended. */
  cutBack(runId: number, { outputRows, problems, batch }: Mark): void {
    const { database } = this;
    const total = "coalesce(? ->> output, 0)";
    const totals = JSON.stringify(outputRows);
    database.transaction(() => {
      database.run(`DELETE FROM output_rows WHERE run_id = ? AND position >= ${total}`, runId, totals);
      database.run(`UPDATE output_counts SET total = ${total} WHERE run_id = ?`, totals, runId);
      const surplus = "SELECT id FROM problems WHERE run_id = ? ORDER BY id LIMIT -1 OFFSET ?";
      database.run(`DELETE FROM problems WHERE id IN (${surplus})`, runId, problems);
      database.run("DELETE FROM batches WHERE run_id = ? AND id > ?", runId, batch);
      database.run("DELETE FROM relations WHERE run_id = ?", runId);
    });
  }

  /** Keeps every `stride`th batch, the newest ones, and those that are wanted. */
  thinBatches(runId: number, stride: number, wantedIds: number[]): void {
    this.database.run(
      `DELETE FROM batches WHERE run_id = ? AND (id - 1) % ? != 0
       AND id NOT IN (SELECT value FROM json_each(?))
       AND id NOT IN (SELECT id FROM batches WHERE run_id = ? ORDER BY id DESC LIMIT ${NEWEST_BATCHES_KEPT})`,
      runId,
      stride,
      JSON.stringify(wantedIds),
      runId,
    );
  }

  batches(runId: number): BatchRecord[] {
    return this.database
      .all<{ record: BatchRecord }>("SELECT record_json FROM batches WHERE run_id = ? ORDER BY id", runId)
      .map(({ record }) => record);
  }

  /** In ascending order. */
  batchIds(runId: number, first: number, last: number): number[] {
    const sql = `SELECT json_group_array(id) AS ids_json
                 FROM (SELECT id FROM batches WHERE run_id = ? AND id BETWEEN ? AND ? ORDER BY id)`;
    return this.database.first<{ ids: number[] }>(sql, runId, first, last)?.ids ?? [];
  }

  batch(runId: number, id: number): BatchRecord | null {
    const sql = "SELECT record_json FROM batches WHERE run_id = ? AND id = ?";
    return this.database.first<{ record: BatchRecord }>(sql, runId, id)?.record ?? null;
  }

  output(runId: number, output: number, { offset, limit }: Page): Omit<OutputPage, "columns"> {
    const where = "WHERE run_id = ? AND output = ?";
    const sql = `SELECT row_json FROM output_rows ${where} AND position >= ? ORDER BY position LIMIT ?`;
    return {
      rows: this.database.all<{ row: OutputRow }>(sql, runId, output, offset, limit).map(({ row }) => row),
      kept: this.count(`SELECT count(*) AS count FROM output_rows ${where}`, runId, output),
      total: this.count(`SELECT total AS count FROM output_counts ${where}`, runId, output),
    };
  }

  keepRelation(runId: number, output: number, contents: RelationRows): void {
    this.database.run("INSERT INTO relations VALUES (?, ?, ?)", runId, output, JSON.stringify(contents));
  }

  relation(runId: number, output: number, { offset, limit }: Page): RelationRows | null {
    const sql = "SELECT contents_json FROM relations WHERE run_id = ? AND output = ?";
    const contents = this.database.first<{ contents: RelationRows }>(sql, runId, output)?.contents;
    return contents ? { ...contents, rows: contents.rows.slice(offset, offset + limit) } : null;
  }

  problems(runId: number, { offset, limit }: Page, kind?: Problem["kind"]): Omit<ProblemPage, "total"> {
    const where = "WHERE run_id = ? AND problem_json ->> 'kind' LIKE ?";
    const values = [runId, kind ?? "%"];
    const sql = `SELECT problem_json FROM problems ${where} ORDER BY id LIMIT ? OFFSET ?`;
    return {
      problems: this.database.all<{ problem: Problem }>(sql, ...values, limit, offset).map(({ problem }) => problem),
      kept: this.count(`SELECT count(*) AS count FROM problems ${where}`, ...values),
    };
  }

  /** One statement for all the items, each of which `insert` sees as the JSON text `value`. */
  private insertEach(insert: string, items: readonly object[], ...values: number[]): void {
    if (items.length > 0) this.database.run(`${insert} FROM json_each(?)`, ...values, JSON.stringify(items));
  }

  private count(sql: string, ...values: (number | string)[]): number {
    return this.database.first<{ count: number }>(sql, ...values)?.count ?? 0;
  }
}
