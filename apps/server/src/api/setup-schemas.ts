import { executionSettingsSchema, MAX_ROUND_TRIP_MS, namedArchiveSchema } from "@millrace/shared";
import { z } from "zod";
import { inputBindingSchema, sinkBindingSchema } from "./binding-schemas.ts";
import { idSchema, paramsSchema } from "./schemas.ts";

const MAX_TIMER_MS = 2 ** 31 - 1;

/** What a job's invoke operators call. */
const databaseChoiceSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("embedded"),
    /** Simulated: added to every call. */
    roundTripMs: z
      .number()
      .min(0)
      .max(MAX_ROUND_TRIP_MS, { error: `a round trip may be at most ${MAX_ROUND_TRIP_MS} ms` })
      .default(0),
    /** Up to this much more, at random. */
    roundTripJitterMs: z
      .number()
      .min(0)
      .max(MAX_ROUND_TRIP_MS, { error: `jitter may be at most ${MAX_ROUND_TRIP_MS} ms` })
      .optional(),
  }),
  z.object({ kind: z.literal("connection"), connectionId: idSchema }),
]);

/** All that a user chooses for a run. */
export const runSetupSchema = z.object({
  params: paramsSchema.default({}),
  /** By stream or table name. If no stream has an input, each stream's first generator feeds it. */
  inputs: z.record(z.string(), inputBindingSchema).default({}),
  settings: executionSettingsSchema.partial().default({}),
  /** Default: the embedded SQLite. */
  database: databaseChoiceSchema.optional(),
  sinks: z.array(sinkBindingSchema).default([]),
  /** Streams to keep, each in the server's archive of that name. */
  archives: z.array(namedArchiveSchema).optional(),
  /** A durable run resumes after a crash or a restart, and can be redeployed and backed up. */
  durable: z.boolean().default(true),
  /** The longest time between snapshots. Default: 30 seconds. */
  snapshotEveryMs: z.number().int().min(0).max(MAX_TIMER_MS).optional(),
  /** Whether every output row is stored for download. The first rows always are. */
  keepOutput: z.boolean().default(true),
  /** Overrides the slack of every stream. */
  slackMs: z.number().int().min(0).optional(),
  /** After this long without an event, a live stream's time moves on with the wall clock. */
  idleTimeoutMs: z.number().int().min(1).max(MAX_TIMER_MS).optional(),
  /** A batch that takes longer counts as a crash. Default: a minute. */
  batchDeadlineMs: z.number().int().min(100).max(MAX_TIMER_MS).optional(),
  /** For tables and the synopses of queries. Default: half the machine's. */
  maxMemoryBytes: z.number().int().positive().optional(),
  /** The most operations in one transaction. Default: 100,000. */
  maxOperations: z.number().int().positive().optional(),
});
export type RunSetup = z.infer<typeof runSetupSchema>;
