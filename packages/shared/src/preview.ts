import type { ColumnDescription, Diagnostic, SourceLocation, TopologyNodeKind } from "./description.ts";
import type { Problem, RunTotals } from "./metrics.ts";

export const PREVIEW_LIMITS = {
  defaultEvents: 1000,
  maxEvents: 100_000,
  /** Of a table that is filled from a file or a generator. */
  tableRows: 100_000,
  defaultTimeMs: 5000,
  maxTimeMs: 60_000,
  /** Of each operator and table. The rest are only counted. */
  shownRows: 100,
  shownProblems: 100,
  consoleLines: 500,
} as const;

export interface PreviewRow {
  /** A table's rows have none. */
  ts?: number;
  /** 1 or −1, for a relation's changes. */
  diff?: number;
  /** As text, so that every digit is kept. */
  cells: (string | null)[];
}

/** What one operator emitted, or what one table or relation held at the end. */
export interface PreviewPart {
  /** Its node in the topology. A relation's final rows have an id of their own. */
  id: string;
  kind: TopologyNodeKind | "relation";
  label: string;
  location: SourceLocation | null;
  columns: ColumnDescription[];
  rows: PreviewRow[];
  total: number;
}

/** What fed a stream or filled a table. `label` is a generator's or a file's name, and null if nothing did. */
export interface PreviewInput {
  name: string;
  from: "generator" | "file" | "nothing";
  label: string | null;
}

/** What was done in place of something that reaches outside the job. */
export interface StandIn {
  kind: "scratch-database" | "skipped-function";
  /** The invoke operators that it stood in for. */
  operators: string[];
}

export interface PreviewOutcome {
  inputs: PreviewInput[];
  standIns: StandIn[];
  parts: PreviewPart[];
  /** The first ones. `totals` counts them all. */
  problems: Problem[];
  totals: RunTotals;
  /** Why it didn't reach the sample's end. The rest is what it had done by then. */
  failure: Diagnostic | null;
}

export interface ConsoleLine {
  level: "log" | "warn" | "error";
  text: string;
  location: SourceLocation | null;
}

export interface PreviewResult {
  /** Null if the job couldn't start, or had to be ended by force. */
  outcome: PreviewOutcome | null;
  /** Why there is no outcome. */
  diagnostics: Diagnostic[];
  console: { lines: ConsoleLine[]; isCut: boolean };
  /** From the request to the answer, on the server. */
  elapsedMs: number;
}
