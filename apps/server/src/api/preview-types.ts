import { generatorInputSchema } from "@millrace/shared";
import { PREVIEW_LIMITS, type PreviewResult } from "@millrace/shared/preview";
import { z } from "zod";
import { readOptionsSchema } from "./binding-schemas.ts";
import { languageSchema, paramsSchema, sourceSchema } from "./schemas.ts";

const sampleBindingSchema = z.discriminatedUnion("kind", [
  generatorInputSchema.omit({ rate: true }),
  z.object({ kind: z.literal("upload"), uploadId: z.uuid(), options: readOptionsSchema.optional() }),
]);
export type SampleBinding = z.infer<typeof sampleBindingSchema>;

export const previewRequestSchema = z.object({
  language: languageSchema.default("typescript"),
  source: sourceSchema,
  params: paramsSchema.default({}),
  /** By stream or table. Default: each one's first generator. */
  inputs: z.record(z.string(), sampleBindingSchema).default({}),
  /** The most that each stream gets. */
  events: z.number().int().min(1).max(PREVIEW_LIMITS.maxEvents).default(PREVIEW_LIMITS.defaultEvents),
  timeLimitMs: z.number().int().min(100).max(PREVIEW_LIMITS.maxTimeMs).default(PREVIEW_LIMITS.defaultTimeMs),
});
export type PreviewRequest = z.infer<typeof previewRequestSchema>;

export interface PreviewService {
  warmUp(): Promise<void>;
  run(request: PreviewRequest, signal?: AbortSignal): Promise<PreviewResult>;
}
