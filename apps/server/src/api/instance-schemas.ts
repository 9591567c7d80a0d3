import type { PartitionedJobStatus } from "@millrace/shared";
import { z } from "zod";

export const sharedFolderSchema = z
  .string()
  .trim()
  .max(4096)
  .regex(/^([/\\]|[a-z]:[/\\])[^\0]*$/i, { error: "give the folder's full path on the server" });

/** Partitions that went from one instance to another between two looks. The instances are given by name. */
export interface OwnerChange {
  at: number;
  partitions: number[];
  /** Null if no earlier owner was seen. */
  from: string | null;
  to: string;
}

/** The sum over the instances that are neither silent nor failed. */
export interface InstancesSample {
  at: number;
  committedPerSecond: number;
  abortedPerSecond: number;
}

/** What the server has seen of a job's instances. It keeps `changes` and `samples` only while it runs. */
export interface InstancesView {
  /** The `--data-dir` that they share. */
  folder: string;
  /** Null until an instance has used the folder, and while it can't be read. */
  status: PartitionedJobStatus | null;
  /** Why there is no status, or no recent one. */
  trouble: string | null;
  watchedFromAt: number;
  /** The newest first. */
  changes: OwnerChange[];
  /** The oldest first. */
  samples: InstancesSample[];
}

export interface InstanceService {
  get(jobId: number): Promise<InstancesView | null>;
  watch(jobId: number, folder: string | null): void;
}
