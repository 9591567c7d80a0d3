import type {
  Diagnostic,
  DurabilityStatus,
  ExecutionSettings,
  JobDescription,
  RunTotals,
  SinkStatus,
  SourceStatus,
  StuckEvent,
} from "@millrace/shared";
import type { Program } from "./job-types.ts";
import type { RunSetup } from "./setup-schemas.ts";
import type { Connection, Upload } from "./types.ts";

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
  /** Of its process, and of its tables and synopses, which have the limit. */
  memory?: { residentBytes: number; stateBytes: number; limitBytes: number };
  /** Its stored output has reached `serve --max-output`, and later rows are left out of the download. */
  isOutputCut?: boolean;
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
  /** The highest that its earlier processes reported. After a crash, `totals` go back to those of a snapshot. */
  earlierTotals?: RunTotals;
  /** The share of the input that has been read, or null if its size is unknown. */
  progress: number | null;
  /** Events a second over the whole run. */
  throughput: number;
  /** Events a second, in up to 40 stretches that cover the run. */
  sparkline: number[];
  /** The highest among its transactions, its queries and each invoke operator, in the last five seconds that had any. */
  latencyP99Ms?: number;
  /** Why it failed or, while it is restarting, crashed. */
  failure: RunFailure | null;
  isDurable: boolean;
  /** It holds through restarts and redeploys. */
  isPaused: boolean;
  /** Why the server has paused it, if it was not a user who did. */
  pauseCause?: string;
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
  /** Paths from the server's root, each null while there is no such file. `log` is what the job printed. */
  downloads: { output: string | null; state: string | null; problems: string | null; log: string | null };
}
