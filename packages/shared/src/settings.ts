import { z } from "zod";
import { SCHEDULERS } from "./schedulers.ts";
import { REORDER_QUEUES, SCHEMES } from "./schemes.ts";
import { oneOf, wholeNumber } from "./setting-schemas.ts";
import { STRATEGIES } from "./strategies.ts";

export const MAX_THREADS = 256;
const MAX_BATCH_SIZE = 1_000_000;
const MAX_CALLS = 1_000_000;
const MAX_CALL_TIMEOUT_MS = 3_600_000;
const MAX_RETRIES = 1000;
const MAX_QUANTUM_MS = 1000;
const MAX_LATENCY_BOUND_MS = 3_600_000;
const MAX_QUEUE_ROWS = 1_000_000_000;

const QUANTUM_RANGE = { error: `quantum must be above 0 and at most ${MAX_QUANTUM_MS} milliseconds` };

/** How a job is executed. None of these changes its results, and each can be changed between batches. */
export const executionSettingsSchema = z.object({
  strategy: oneOf("strategy", STRATEGIES),
  /** All computing threads, the coordinating one included. */
  threads: wholeNumber("threads", 1, MAX_THREADS),
  /** The most transactions in one batch. */
  batchSize: wholeNumber("batch size", 1, MAX_BATCH_SIZE),
  // See InvocationSettings. A run has these only if its job has an invoke operator, or they were given.
  scheme: oneOf("scheme", SCHEMES).optional(),
  reorderQueue: oneOf("reorder queue", REORDER_QUEUES).optional(),
  maxInFlight: wholeNumber("bound on calls in flight", 1, MAX_CALLS).optional(),
  maxQueued: wholeNumber("bound on queued calls", 1, MAX_CALLS).optional(),
  callTimeoutMs: wholeNumber("call time-out in milliseconds", 1, MAX_CALL_TIMEOUT_MS).optional(),
  retries: wholeNumber("number of retries", 0, MAX_RETRIES).optional(),
  // See QuerySettings. A run has these only if it has had a query, or they were given.
  scheduler: oneOf("scheduler", SCHEDULERS).optional(),
  quantumMs: z.number(QUANTUM_RANGE).positive(QUANTUM_RANGE).max(MAX_QUANTUM_MS, QUANTUM_RANGE).optional(),
  latencyBoundMs: wholeNumber("latency bound in milliseconds", 1, MAX_LATENCY_BOUND_MS).optional(),
  queueRows: wholeNumber("bound on a queue's rows", 1, MAX_QUEUE_ROWS).optional(),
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

/** A change to a running generator. What it leaves out stays as it is. */
export const generatorChangeSchema = z.object({
  /** Events a second, or null for as fast as the job takes them. */
  rate: z.number().positive({ error: "the rate must be above 0 events a second" }).nullable().optional(),
  settings: generatorInputSchema.shape.settings,
});
export type GeneratorChange = z.infer<typeof generatorChangeSchema>;
