import {
  comparisonDesignSchema,
  type Agreement,
  type ComparisonProgress,
  type ComparisonResult,
  type ExecutionSettings,
  type PresetDescription,
  type PresetName,
} from "@millrace/shared";
import { z } from "zod";
import type { RunFailure } from "./run-types.ts";
import { runSetupSchema } from "./setup-schemas.ts";

/** All that a user chooses for a comparison. Its inputs are generators, uploads and archives. */
export const comparisonSpecSchema = runSetupSchema
  .pick({ params: true, inputs: true, settings: true, database: true, slackMs: true })
  .extend(comparisonDesignSchema.shape)
  .extend({
    /** The explicit yes to a job's writes to a saved connection, which every run repeats. */
    allowWrites: z.boolean().default(false),
  });
export type ComparisonSpec = z.infer<typeof comparisonSpecSchema>;

/** One runs at a time, and the others are `queued`. `interrupted`: the server ended first. */
export type ComparisonStatus = "queued" | "running" | "finished" | "cancelled" | "failed" | "interrupted";

export interface ComparisonSummary {
  id: number;
  /** Null for a preset, which brings its own job. */
  jobId: number | null;
  preset: PresetName | null;
  /** Such as `serial, tstream against skew`. */
  title: string;
  status: ComparisonStatus;
  startedAt: number;
  endedAt: number | null;
  progress: ComparisonProgress;
  /** Goes up whenever the result or the status changes. */
  revision: number;
  /** Null until it has finished. */
  agreement: Agreement["kind"] | null;
  /** The winner's label. */
  winner: string | null;
  /** `needsWrites`: nothing ran, since the job writes to a real database and `allowWrites` wasn't given. */
  failure: (RunFailure & { needsWrites: boolean }) | null;
}

export interface Comparison extends ComparisonSummary {
  /** Null for a preset. */
  spec: ComparisonSpec | null;
  /** The version that ran, for variants that name none. */
  jobVersion: number | null;
  /** Null until there is something to show. */
  result: ComparisonResult | null;
  /** URL paths, null without a result. The CSV has a line for each point, variant and round. */
  downloads: { csv: string; json: string } | null;
}

export interface AppliedVariant {
  /** What the job's next run starts with. */
  settings: Partial<ExecutionSettings>;
  /** The live runs that have changed over. */
  runIds: number[];
  /** For a variant of the code: the job's version that now has it. A live run needs a redeploy. */
  version: number | null;
}

/** A comparison has started, got further or ended. `comparison` is null once it is deleted. */
export interface ComparisonEvent {
  kind: "comparison";
  id: number;
  comparison: ComparisonSummary | null;
}

export interface ComparisonService {
  presets(): PresetDescription[];
  start(jobId: number, spec: ComparisonSpec): ComparisonSummary;
  startPreset(name: PresetName): ComparisonSummary;
  list(jobId: number | undefined): ComparisonSummary[];
  get(id: number): Comparison;
  cancel(id: number): Promise<ComparisonSummary>;
  delete(id: number): Promise<void>;
  apply(id: number, variant: number): Promise<AppliedVariant>;
  appliedSettings(jobId: number): Partial<ExecutionSettings>;
  busyJobs(): string[];
}
