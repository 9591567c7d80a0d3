import type { AbortedTransaction, Explanation, Problem, TablePage, TableQuery } from "@millrace/shared";
import type { OutputRow } from "./result-types.ts";
import type { Page } from "./schemas.ts";

export interface AbortPage {
  aborts: AbortedTransaction[];
  /** How many of those that are listed match the search. */
  matches: number;
  /** How many were searched: the run's first, or its latest. */
  listed: number;
  /** The list of the first has reached its bound, so the answer won't change. */
  isFull: boolean;
}

/** An error names the version of the job that threw it, which a redeploy may have replaced. */
export type RunProblem = Problem & { jobVersion?: number };

export interface LatestProblems {
  /** The newest first. */
  problems: RunProblem[];
  /** For each kind whose download has reached its bound, how many it holds. */
  downloadHolds: Partial<Record<Problem["kind"], number>>;
}

export type WhySubject =
  /** The transaction at this index in a retained batch. */
  | { batch: number; index: number }
  /** A transaction by its `context.id`. Its batch, if that is known, lets it be found without a replay. */
  | { id: string; ts: number; batch?: number | null }
  /** A row as of the run's last batch. The key is JSON text. */
  | { table: string; key: string };

/** With the code that its locations are in, which is not the run's if that was redeployed since. */
export interface WhyAnswer extends Explanation {
  jobVersion: number;
  source: string;
}

export interface DataService {
  latestRows(runId: number, output: string, after: number): Promise<OutputRow[]>;
  latestProblems(runId: number, kind?: Problem["kind"]): Promise<LatestProblems>;
  aborts(runId: number, query: Page & { search: string; isLatest: boolean }): Promise<AbortPage>;
  table(runId: number, table: string, query: TableQuery, signal?: AbortSignal): Promise<TablePage>;
  why(runId: number, about: WhySubject, signal?: AbortSignal): Promise<WhyAnswer>;
}
