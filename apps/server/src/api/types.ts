import type {
  BatchRecord,
  ColumnDescription,
  Diagnostic,
  ExecutionSettings,
  JobDescription,
  Problem,
  RunTotals,
} from "@millrace/shared";
import type { RunSetup } from "./schemas.ts";

// Times named `…At` are milliseconds since 1970.

export interface ServerInfo {
  version: string;
  cores: number;
  defaults: ExecutionSettings;
  maxUploadBytes: number;
}

export interface Job {
  id: number;
  name: string;
  source: string;
  /** Goes up whenever the source is saved. */
  version: number;
  /** The example that it was copied from. */
  example: string | null;
  createdAt: number;
  updatedAt: number;
}

export interface JobSummary extends Omit<Job, "source"> {
  lastRun: RunSummary | null;
}

export interface Example {
  /** Its folder's name, such as `ledger`. */
  name: string;
  summary: string;
  source: string;
}

/** A declaration file of the job API. `path` is such as `node_modules/millrace/api/job.d.ts`. */
export interface TypeFile {
  path: string;
  text: string;
}

export interface CheckResult {
  /** Empty if the job can run. */
  diagnostics: Diagnostic[];
  /** Null if the job can't be built. A type error alone doesn't prevent that. */
  description: JobDescription | null;
}

/** The answer to `POST /uploads?name=NAME`, whose body is the file. A refusal is `{ error: string }`. */
export interface Upload {
  id: string;
  name: string;
  sizeBytes: number;
  createdAt: number;
}

/** `interrupted`: the server ended while it ran. */
export type RunStatus = "starting" | "running" | "stopping" | "finished" | "stopped" | "failed" | "interrupted";

export interface RunFailure {
  message: string;
  /** Where the job doesn't compile or can't be built; empty for any other failure. */
  diagnostics: Diagnostic[];
}

export interface RunSummary {
  id: number;
  jobId: number;
  jobVersion: number;
  /** Counts from 1 within its job. */
  number: number;
  status: RunStatus;
  startedAt: number;
  endedAt: number | null;
  /** Those in force now, or at the end. */
  settings: ExecutionSettings;
  totals: RunTotals;
  /** The share of the input that has been read, or null if its size is unknown. */
  progress: number | null;
  /** Events a second over the whole run. */
  throughput: number;
  /** Up to 40 throughputs, from the start of the run to its latest batch. */
  sparkline: number[];
  failure: RunFailure | null;
}

export interface RunDetail extends RunSummary {
  /** The source as it was when the run started. */
  source: string;
  setup: RunSetup;
  /** The uploads that `setup` names, unless they have been deleted. */
  uploads: Upload[];
  /** Null until the job has been built. */
  description: JobDescription | null;
  /** URL paths, each null while there is no such file. The state is written at the end; `log` is what the job printed. */
  downloads: { output: string | null; state: string | null; problems: string | null; log: string | null };
}

export interface OutputRow {
  /** Counts from 0 within its output. */
  index: number;
  ts: number;
  /** One for each column, as exact text: no quotes around a text or timestamp, all digits of a number. */
  cells: (string | null)[];
}

export interface OutputPage {
  columns: ColumnDescription[];
  rows: OutputRow[];
  /** How many rows can be paged through: the output's first. The download has them all. */
  kept: number;
  total: number;
}

export interface ProblemPage {
  problems: Problem[];
  /** How many can be paged through: the first of each kind. The download has them all. */
  kept: number;
  total: number;
}

export type LiveEvent =
  /** The first event of every connection. Whatever was fetched before it may be stale. */
  | { kind: "connected" }
  /** A job was created, saved, renamed or deleted, or one of its runs was deleted. */
  | { kind: "job"; jobId: number }
  /** A run's latest state, and its batches since the last event: a sample of them when they come fast. */
  | { kind: "run"; run: RunSummary; batches: BatchRecord[] };
