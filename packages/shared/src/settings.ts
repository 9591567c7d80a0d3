import { z } from "zod";
import { STRATEGIES } from "./strategies.ts";

export const MAX_THREADS = 256;
export const MAX_BATCH_SIZE = 1_000_000;

function wholeNumber(name: string, max: number): z.ZodNumber {
  const error = `${name} must be a whole number from 1 to ${max}`;
  return z.number({ error }).int({ error }).min(1, { error }).max(max, { error });
}

/** How a job is executed. None of these changes its results, and each can be changed between batches. */
export const executionSettingsSchema = z.object({
  strategy: z.enum(STRATEGIES, { error: `strategy must be one of ${STRATEGIES.join(", ")}` }),
  /** All computing threads, the coordinating one included. */
  threads: wholeNumber("threads", MAX_THREADS),
  /** The most transactions in one batch. */
  batchSize: wholeNumber("batch size", MAX_BATCH_SIZE),
});
export type ExecutionSettings = z.infer<typeof executionSettingsSchema>;

/** Feeds a stream from one of the generators that the job declares for it. */
export const generatorInputSchema = z.object({
  kind: z.literal("generator"),
  /** Default: the stream's first generator. */
  name: z.string().optional(),
  /** How many events to make. Default: the generator's own number. */
  events: z.number().int().min(0).optional(),
  /** Events a second. Default: as fast as the job takes them. */
  rate: z.number().positive().optional(),
  seed: z.number().int().optional(),
  /** The generator's settings as a user types them. */
  settings: z.record(z.string(), z.string()).optional(),
});
export type GeneratorInput = z.infer<typeof generatorInputSchema>;
