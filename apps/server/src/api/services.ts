import type {
  BatchRecord,
  ExecutionSettings,
  GeneratorChange,
  InferredSchema,
  SchemaCorrections,
  Problem,
  StateDiff,
} from "@millrace/shared";
import type { ArchiveService } from "./archive-types.ts";
import type { BatchService } from "./batch-schemas.ts";
import type { ReadOptions } from "./binding-schemas.ts";
import type { ComparisonService } from "./comparison-types.ts";
import type { ConnectionDraft, Login } from "./connection-schemas.ts";
import type { FlowService } from "./flow-types.ts";
import type { CheckResult, Example, Job, JobSummary, Program, TypeFile } from "./job-types.ts";
import type { PreviewService } from "./preview-types.ts";
import type { DataService } from "./data-types.ts";
import type { HistoryService } from "./history-service.ts";
import type { FlinkService } from "./flink-schemas.ts";
import type { InstanceService } from "./instance-schemas.ts";
import type { OutputPage, ProblemPage, QueryAddition, QueryState, RelationRows } from "./result-types.ts";
import type { Backup, RunDetail, RunSummary } from "./run-types.ts";
import type { Page } from "./schemas.ts";
import type { RunSetup } from "./setup-schemas.ts";
import type { SqlService } from "./sql-schemas.ts";
import type { TestCaseService } from "./test-case-types.ts";
import type { TokenService } from "./token-schemas.ts";
import type { Connection, ConnectionTest, LiveEvent, ServerInfo, Upload } from "./types.ts";
import type { VersionService } from "./version-types.ts";

/** What the router needs of the server. Only types are named here, so the browser can import the router's type. */
export interface Services {
  info: ServerInfo;
  disk: DiskService;
  jobs: JobService;
  versions: VersionService;
  runs: RunService;
  results: ResultService;
  batches: BatchService;
  history: HistoryService;
  data: DataService;
  queries: QueryService;
  flows: FlowService;
  comparisons: ComparisonService;
  connections: ConnectionService;
  deploys: DeployService;
  backups: BackupService;
  previews: PreviewService;
  sinks: SinkService;
  sql: SqlService;
  uploads: UploadService;
  flink: FlinkService;
  instances: InstanceService;
  testCases: TestCaseService;
  tokens: TokenService;
  archives: ArchiveService;
  examples(): Example[];
  typeFiles(): TypeFile[];
  check(program: Program, params: Record<string, string>, signal?: AbortSignal): Promise<CheckResult>;
  live(signal?: AbortSignal): AsyncIterable<LiveEvent>;
}

export type JobDraft = Partial<Program> & { name?: string; nameHint?: string; example?: string };

export interface JobService {
  list(): JobSummary[];
  get(id: number): Job;
  create(draft: JobDraft): Job;
  save(id: number, source: string, version: number): Job;
  saveDraft(id: number, source: string, revision: number, createdAt?: number): Job;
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
  changeGenerator(id: number, stream: string, change: GeneratorChange): Promise<RunSummary>;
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
  review(runId: number, source: string, setup?: RunSetup): Promise<StateDiff>;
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

export interface DiskService {
  /** Rejects if the data directory is at its limit. */
  checkRoom(): Promise<void>;
}

export interface UploadService {
  list(): Upload[];
  infer(id: string, options?: ReadOptions, corrections?: SchemaCorrections): Promise<InferredSchema>;
  delete(id: string): Promise<void>;
}

export interface QueryService {
  state(runId: number): QueryState;
  add(runId: number, text: string): Promise<QueryAddition>;
  remove(runId: number, name: string): Promise<void>;
}

export interface ResultService {
  batches(id: number): BatchRecord[];
  relation(id: number, output: string, page: Page): Promise<RelationRows | null>;
  output(id: number, output: string, page: Page): OutputPage;
  problems(id: number, page: Page, kind?: Problem["kind"]): ProblemPage;
  /** Has a live run write its tables as they are now, for a download. */
  refreshTables(id: number): Promise<void>;
  retained(id: number): Promise<number[]>;
}
