import type { Diagnostic, JobDescription } from "@millrace/shared";
import type { RunSummary } from "./run-types.ts";
import type { Language } from "./schemas.ts";

export interface Program {
  language: Language;
  source: string;
}

export interface Job extends Program {
  id: number;
  name: string;
  /** The kept version that `source` is or, if it has been edited since, will be. */
  version: number;
  /** Goes up whenever the source changes. */
  revision: number;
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
  /** What it shows of Millrace, such as `Transactions`. */
  features: string[];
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
