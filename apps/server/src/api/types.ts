import type {
  BatchRecord,
  ColumnDescription,
  Diagnostic,
  DurabilityStatus,
  ExecutionSettings,
  InvocationRecord,
  JobDescription,
  OperatorMetrics,
  Problem,
  QueryDescription,
  QueryRecord,
  RunTotals,
  SinkStatus,
  SourceStatus,
  StuckEvent,
} from "@millrace/shared";
import type { PostgresAddress, UrlAddress } from "./connection-schemas.ts";
import type { Language } from "./schemas.ts";
import type { RunSetup } from "./setup-schemas.ts";

// Times named `…At` are milliseconds since 1970.

export interface ServerInfo {
  version: string;
  cores: number;
  defaults: ExecutionSettings;
  maxUploadBytes: number;
}

export interface Program {
  language: Language;
  source: string;
}

export interface Job extends Program {
  id: number;
  name: string;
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

export interface Example extends Program {
  /** Its folder's name, such as `ledger`. */
  name: string;
  summary: string;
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

/** A saved connection. Its secret is in no answer. */
export type Connection = { id: number; name: string; hasPassword: boolean } & (PostgresAddress | UrlAddress);

export type ConnectionTest = { ok: true; version: string; roundTripMs: number } | { ok: false; message: string };

/** `restarting`: its process crashed. `interrupted`: the server ended while it ran, and it wasn't durable. */
export type RunStatus =
  | "starting"
  | "running"
  | "paused"
  | "deploying"
  | "restarting"
  | "stopping"
  | "finished"
  | "stopped"
  | "failed"
  | "interrupted";

export interface RunFailure {
  message: string;
  /** Where the job doesn't compile or can't be built; empty for any other failure. */
  diagnostics: Diagnostic[];
  /** The event that keeps hanging or crashing the job, if that is the cause. */
  stuck?: StuckEvent;
}

/** A run's dealings with the disk and the outside, as of its latest report. */
export interface RunHealth {
  /** Null unless the run is durable. */
  durability: DurabilityStatus | null;
  sources: SourceStatus[];
  sinks: SinkStatus[];
  /** Why it takes no input, if it is at its memory limit. */
  refusal: string | null;
}

export interface RunSummary {
  id: number;
  jobId: number;
  /** The version that it is on, which a redeploy changes. */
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
  /** Why it failed or, while it is restarting, crashed. */
  failure: RunFailure | null;
  isDurable: boolean;
  /** It holds through restarts and redeploys. */
  isPaused: boolean;
  /** The id of an event that is to be set aside when the run starts. */
  setAside?: string;
  /** How often its process has crashed and been started again. */
  restarts: number;
  /** Null before its first report. */
  health: RunHealth | null;
}

/** A copy of a run's state, from which a new run can start. */
export interface Backup {
  id: string;
  runNumber: number;
  jobVersion: number;
  createdAt: number;
  sizeBytes: number;
}

/** Its source and set-up are those that it started with, or was last redeployed with. */
export interface RunDetail extends RunSummary, Program {
  setup: RunSetup;
  /** The uploads that `setup` names, unless they have been deleted. */
  uploads: Upload[];
  /** The connection that `setup` names, as it is now, unless it has been deleted. */
  connection: Connection | null;
  /** Null until the job has been built. Its outputs include those of queries that have been removed. */
  description: JobDescription | null;
  /** URL paths, each null while there is no such file. `log` is what the job printed. */
  downloads: { output: string | null; state: string | null; problems: string | null; log: string | null };
}

/** A run at one moment. */
export interface RunSample {
  /** Counts from 1 within a run. */
  id: number;
  /** Since the run started, as are the two counts. */
  atMs: number;
  events: number;
  outputRows: number;
  settings: ExecutionSettings;
  /** The latest record of each invoke operator. */
  invocations: InvocationRecord[];
  /** The latest record of the queries; null while there is none. */
  queries: QueryRecord | null;
}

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
  /** A job was created, saved, renamed or deleted, one of its runs was deleted, or its backups changed. */
  | { kind: "job"; jobId: number }
  /** A query was added to a run, or removed. */
  | { kind: "queries"; runId: number }
  /** A connection was created, changed or deleted. */
  | { kind: "connections" }
  /** A run's latest state, and its batches and samples since the last event: only some of them when they come fast. */
  | { kind: "run"; run: RunSummary; batches: BatchRecord[]; samples: RunSample[] };
