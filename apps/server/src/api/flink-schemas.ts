import type { Diagnostic, FlinkStatus } from "@millrace/shared";
import { z } from "zod";
import { runSetupSchema } from "./setup-schemas.ts";

export const flinkSetupSchema = runSetupSchema.pick({ inputs: true, sinks: true }).extend({
  /** Of the cluster's REST API, such as `localhost:8081`. */
  address: z.string().trim().min(1, "give the cluster's address"),
  /** A folder that the cluster sees under the same path as the server. A cluster on this machine needs none. */
  sharedDir: z.string().trim().min(1).optional(),
  parallelism: z.number().int().positive().optional(),
});
export type FlinkSetup = z.infer<typeof flinkSetupSchema>;

export type FlinkPhase = "staging" | "submitting" | "running" | "cancelling" | "finished" | "cancelled" | "failed";

export interface FlinkRun {
  id: number;
  jobId: number;
  /** Counts from 1 among its job's runs on Flink. */
  number: number;
  startedAt: number;
  endedAt: number | null;
  phase: FlinkPhase;
  setup: FlinkSetup;
  /** Null until its inputs have been written for Flink. */
  staged: { events: number; leftOut: number; lastTs: number | null } | null;
  /** Null until it has been submitted. */
  status: FlinkStatus | null;
  /** Flink's own page of the job. */
  url: string | null;
  /** Null until they have been collected. */
  outputRows: number | null;
  failure: string | null;
  /** Why the cluster gives no answer, while that lasts. */
  silence?: string;
}

/** A job's Flink SQL, or else why it has none. */
export interface FlinkExport {
  sql: string | null;
  refusals: Diagnostic[];
}

export interface FlinkService {
  export(jobId: number, source: string, setup: Partial<FlinkSetup>): Promise<FlinkExport>;
  start(jobId: number, setup: FlinkSetup): Promise<FlinkRun>;
  list(jobId: number): FlinkRun[];
  sql(id: number): string | null;
  fileOf(id: number, kind: "output" | "problems"): string;
  cancel(id: number): void;
  delete(id: number): Promise<void>;
}
