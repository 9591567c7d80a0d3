import type { ColumnDescription, Diagnostic, OperatorMetrics, Problem, QueryDescription } from "@millrace/shared";

/** A run's queries and the operators of their shared plan: now, or when it ended. */
export interface QueryState {
  queries: QueryDescription[];
  operators: OperatorMetrics[];
}

/** A fault in the text adds nothing. */
export interface QueryAddition {
  added: QueryDescription[];
  /** Their locations are in the text that was given. */
  diagnostics: Diagnostic[];
}

/** One for each column, as exact text: no quotes around a text or timestamp, all digits of a number. */
export type Cells = (string | null)[];

export interface RelationRows {
  /** A row that the relation holds twice is here twice. */
  rows: Cells[];
  /** How many rows can be paged through. */
  kept: number;
  total: number;
}

export interface OutputRow {
  /** Counts from 0 within its output. */
  index: number;
  ts: number;
  /** Only for a relation: 1 if the row is inserted, -1 if it is deleted. */
  diff?: number;
  cells: Cells;
}

export interface OutputPage {
  columns: ColumnDescription[];
  rows: OutputRow[];
  /** How many rows can be paged through: the output's first. The download has more. */
  kept: number;
  total: number;
}

export interface ProblemPage {
  problems: Problem[];
  /** How many can be paged through: the first of each kind. The download has them all. */
  kept: number;
  total: number;
}
