import { z } from "zod";
import { byRun, pageSchema } from "./schemas.ts";

const timeSchema = z.number().min(0).max(Number.MAX_SAFE_INTEGER);

export const historyRangeSchema = byRun.extend({
  /** Default: the whole history. */
  fromAt: timeSchema.optional(),
  toAt: timeSchema.optional(),
  /** What ends within one multiple of this is merged into one point. Default: as fine as it is kept. */
  stepMs: z.number().min(1).optional(),
});
export type HistoryRangeRequest = z.infer<typeof historyRangeSchema>;

export const batchPageSchema = pageSchema.extend({
  ...byRun.shape,
  firstBatch: z.number().int().min(0).default(0),
  lastBatch: z.number().int().min(0).default(Number.MAX_SAFE_INTEGER),
  retainedOnly: z.boolean().default(false),
});
export type BatchPageRequest = z.infer<typeof batchPageSchema>;
