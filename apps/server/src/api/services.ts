import type { BatchGraph, BatchRecord, ExecutionSettings } from "@millrace/shared";
import type { Page, RunSetup } from "./schemas.ts";
import type {
  CheckResult,
  Example,
  Job,
  JobSummary,
  LiveEvent,
  OutputPage,
  ProblemPage,
  RunDetail,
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
  uploads: { list(): Upload[]; delete(id: string): Promise<void> };
  examples(): Example[];
  typeFiles(): TypeFile[];
  check(source: string, params: Record<string, string>, signal?: AbortSignal): Promise<CheckResult>;
  live(signal?: AbortSignal): AsyncIterable<LiveEvent>;
}

export interface JobService {
  list(): JobSummary[];
  get(id: number): Job;
  create(draft: { name?: string; source?: string; example?: string }): Job;
  save(id: number, source: string, version: number): Job;
  rename(id: number, name: string): Job;
  delete(id: number): Promise<void>;
}

export interface RunService {
  start(jobId: number, setup: RunSetup): RunSummary;
  list(jobId: number): RunSummary[];
  get(id: number): RunDetail;
  stop(id: number): RunSummary;
  reconfigure(id: number, settings: Partial<ExecutionSettings>): RunSummary;
  delete(id: number): Promise<void>;
}

export interface ResultService {
  batches(id: number): BatchRecord[];
  output(id: number, output: string, page: Page): OutputPage;
  problems(id: number, page: Page): ProblemPage;
  retained(id: number): Promise<number[]>;
  graph(id: number, batch: number): Promise<BatchGraph>;
}
