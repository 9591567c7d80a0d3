import type { Job, Program } from "./job-types.ts";

/** Why a version was first kept. `replaced`: it was the draft when other code took its place. */
export type VersionReason = "created" | "saved" | "run" | "deployed" | "compared" | "replaced" | "restored";

export interface VersionSummary {
  /** Counts from 1 within its job. A run's `jobVersion` is one of these. */
  version: number;
  reason: VersionReason;
  /** Empty if it has none. */
  note: string;
  restoredFrom: number | null;
  createdAt: number;
  /** The numbers of the runs that are on it. */
  runNumbers: number[];
}

export interface JobVersion extends VersionSummary, Program {}

export interface VersionService {
  list(jobId: number): VersionSummary[];
  get(jobId: number, version: number): JobVersion;
  keep(jobId: number, note?: string): JobVersion;
  annotate(jobId: number, version: number, note: string): JobVersion;
  restore(jobId: number, version: number): Job;
}
