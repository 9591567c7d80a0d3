import { FIXED_STRATEGIES, MAX_SHOWN_VERTICES, MAX_THREADS } from "@millrace/shared";
import type { BatchSummary, BatchTrace, GraphPart, PartRequest, ReplaySettings } from "@millrace/shared";
import { z } from "zod";
import { byRun, idSchema } from "./schemas.ts";

const place = z.int().min(0);

export const batchSchema = byRun.extend({ batch: idSchema });

export const partSchema = batchSchema.extend({
  focus: z
    .discriminatedUnion("kind", [
      z.object({ kind: z.literal("path") }),
      z.object({ kind: z.literal("key"), table: z.string(), key: z.string() }),
      z.object({ kind: z.literal("around"), transaction: place }),
      z.object({ kind: z.literal("events") }),
    ])
    .default({ kind: "path" }),
  from: place.default(0),
  count: z.int().min(1).max(MAX_SHOWN_VERTICES).default(10),
  whole: z.boolean().default(false),
  expanded: z.array(place).max(MAX_SHOWN_VERTICES).default([]),
});

export const replaySchema = batchSchema.extend({
  strategy: z.enum(FIXED_STRATEGIES),
  threads: z.int().min(1).max(MAX_THREADS),
});

export interface BatchAddress {
  runId: number;
  batch: number;
}

export interface BatchOverview extends BatchSummary {
  /** The code that ran the batch, which a redeploy may since have replaced. */
  jobVersion: number;
  source: string;
}

/** Each gives null if the batch isn't retained. */
export interface BatchService {
  summary(address: BatchAddress, signal?: AbortSignal): Promise<BatchOverview | null>;
  part(address: BatchAddress, request: PartRequest, signal?: AbortSignal): Promise<GraphPart | null>;
  replay(address: BatchAddress, settings: ReplaySettings, signal?: AbortSignal): Promise<BatchTrace | null>;
  warmUp(): void;
}
