import type { BatchGraph, BatchRecord, ExecutionSettings, InferredSchema, StateDiff } from "@millrace/shared";
import type { ArchiveService } from "./archive-types.ts";
import type { ReadOptions } from "./binding-schemas.ts";
import type { ConnectionDraft, Login } from "./connection-schemas.ts";
import type { Page } from "./schemas.ts";
import type { RunSetup } from "./setup-schemas.ts";
import type { SqlService } from "./sql-schemas.ts";
import type { TokenService } from "./token-schemas.ts";
import type {
  Backup,
  CheckResult,
  Connection,
  ConnectionTest,
  Example,
  Job,
  JobSummary,
  LiveEvent,
  OutputPage,
  ProblemPage,
  Program,
  QueryAddition,
  QueryState,
  RelationRows,
  RunDetail,
  RunSample,
  RunSummary,
  ServerInfo,
  TypeFile,
  Upload,
} from "./types.ts";

/** What the router needs of the server. Only types are named here, so the browser can import the router's type. */
export interface Services {
  info: ServerInfo;
  jobs: JobService;
  runs: RunService;
  results: ResultService;
  queries: QueryService;
  connections: ConnectionService;
  deploys: DeployService;
  backups: BackupService;
  sinks: SinkService;
  sql: SqlService;
  uploads: UploadService;
  tokens: TokenService;
  archives: ArchiveService;
  examples(): Example[];
  typeFiles(): TypeFile[];
  check(program: Program, params: Record<string, string>, signal?: AbortSignal): Promise<CheckResult>;
  live(signal?: AbortSignal): AsyncIterable<LiveEvent>;
}

export type JobDraft = Partial<Program> & { name?: string; example?: string };

export interface JobService {
  list(): JobSummary[];
  get(id: number): Job;
  create(draft: JobDraft): Job;
  save(id: number, source: string, version: number): Job;
  rename(id: number, name: string): Job;
  delete(id: number): Promise<void>;
}

export interface ConnectionService {
  list(): Connection[];
  create(draft: ConnectionDraft): Connection;
  update(id: number, draft: ConnectionDraft): Connection;
  test(id: number | undefined, login: Login): Promise<ConnectionTest>;
  delete(id: number): void;
}

export interface RunService {
  start(jobId: number, setup: RunSetup): RunSummary;
  list(jobId: number): RunSummary[];
  get(id: number): RunDetail;
  stop(id: number): RunSummary;
  pause(id: number): RunSummary;
  resume(id: number): RunSummary;
  setAside(id: number, event: string): RunSummary;
  reconfigure(id: number, settings: Partial<ExecutionSettings>): Promise<RunSummary>;
  delete(id: number): Promise<void>;
}

export interface DeployRequest {
  /** The version of the job whose diff was seen. It must still be the saved one. */
  version: number;
  /** Default: the run's own, with the settings that are in force. */
  setup?: RunSetup;
}

export interface DeployService {
  diff(runId: number, request: DeployRequest): Promise<StateDiff>;
  redeploy(runId: number, request: DeployRequest, dropData: boolean): Promise<RunSummary>;
}

export interface BackupService {
  list(jobId: number): Backup[];
  create(runId: number): Promise<Backup>;
  restore(id: string, whenAhead?: RunSetup["sinks"][number]["whenAhead"]): RunSummary;
  delete(id: string): Promise<void>;
}

export interface SinkService {
  resend(runId: number, range: { sink: string; from: number; to: number }): Promise<void>;
  resendDeadLetters(runId: number, sink: string): Promise<number>;
  /** Copies them to the run's folder, for a download. */
  refreshDeadLetters(runId: number, sink: string): Promise<void>;
  discardDeadLetters(runId: number, sink: string): Promise<number>;
}

export interface UploadService {
  list(): Upload[];
  infer(id: string, options?: ReadOptions): Promise<InferredSchema>;
  delete(id: string): Promise<void>;
}

export interface QueryService {
  state(runId: number): QueryState;
  add(runId: number, text: string): Promise<QueryAddition>;
  remove(runId: number, name: string): Promise<void>;
}

export interface ResultService {
  batches(id: number): BatchRecord[];
  samples(id: number): RunSample[];
  relation(id: number, output: string, page: Page): Promise<RelationRows | null>;
  output(id: number, output: string, page: Page): OutputPage;
  problems(id: number, page: Page): ProblemPage;
  /** Has a live run write its tables as they are now, for a download. */
  refreshTables(id: number): Promise<void>;
  retained(id: number): Promise<number[]>;
  graph(id: number, batch: number): Promise<BatchGraph>;
}
