/** What one ad hoc query may use. */
export interface SqlLimits {
  readonly timeLimitMs: number;
  readonly memoryLimitBytes: number;
  readonly maxRows: number;
}

export const DEFAULT_SQL_LIMITS: SqlLimits = { timeLimitMs: 30_000, memoryLimitBytes: 2 ** 30, maxRows: 10_000 };
export const LOWEST_SQL_LIMITS: SqlLimits = { timeLimitMs: 1, memoryLimitBytes: 16 * 2 ** 20, maxRows: 1 };
export const HIGHEST_SQL_LIMITS: SqlLimits = { timeLimitMs: 86_400_000, memoryLimitBytes: 2 ** 40, maxRows: 1_000_000 };

export interface SqlColumn {
  readonly name: string;
  /** As DuckDB writes it, such as `DECIMAL(10,2)`. */
  readonly type: string;
}

/** Something that a query can name. */
export interface SqlTable {
  readonly name: string;
  readonly kind: "table" | "relation" | "archive" | "downsampled";
  readonly columns: readonly SqlColumn[];
}

export interface SqlResultColumn extends SqlColumn {
  /** How its cells are written. A `time` is ISO 8601, and lists, structs and maps are `json`. */
  readonly form: "number" | "boolean" | "time" | "text" | "json";
}

export interface SqlResult {
  /** No two have the same name. */
  readonly columns: readonly SqlResultColumn[];
  /** Every value is text, so that no number is rounded on its way. */
  readonly rows: readonly (readonly (string | null)[])[];
  /** If rows were left out, it names the limit. */
  readonly truncation: string | null;
  /** The job's last committed batch at the cut. Null if the query read nothing of a job. */
  readonly batch: number | null;
  /** False if the job's tables, relations and archives may stand at different instants. */
  readonly isAligned: boolean;
  readonly durationMs: number;
}
