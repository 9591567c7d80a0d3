import { executionSettingsSchema, generatorInputSchema, MAX_ROUND_TRIP_MS } from "@millrace/shared";
import { MAX_SOURCE_BYTES, SOURCE_LIMIT } from "@millrace/shared/limits";
import { z } from "zod";

export const idSchema = z.number().int().positive();
export const byId = z.object({ id: idSchema });

/** A job's name is part of the URLs that producers call. */
export const jobNameSchema = z
  .string()
  .trim()
  .min(1, { error: "a job needs a name" })
  .max(200, { error: "a job's name may have at most 200 characters" })
  .regex(/^([\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*)?$/u, {
    error: "a job's name is part of its URLs: use letters and digits, and after the first also - _ or .",
  });

export const sourceSchema = z.string().refine((source) => new TextEncoder().encode(source).length <= MAX_SOURCE_BYTES, {
  error: `a job's source may be at most ${SOURCE_LIMIT}`,
});

export const languageSchema = z.enum(["typescript", "cql"]);
export type Language = z.infer<typeof languageSchema>;

/** Values by name, as a user types them. */
export const paramsSchema = z.record(z.string(), z.string());

/** Settles what a file leaves open. Each is detected unless it is given. */
export const readOptionsSchema = z.object({
  format: z.enum(["csv", "tsv", "jsonl", "json"]).optional(),
  dateOrder: z.enum(["dmy", "mdy", "ymd"]).optional(),
  decimalMark: z.enum([".", ","]).optional(),
});

export const uploadInputSchema = z.object({
  kind: z.literal("upload"),
  /** From the answer to `POST /uploads`. */
  uploadId: z.uuid(),
  options: readOptionsSchema.optional(),
});

/** What a job's invoke operators call. */
export const databaseChoiceSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("embedded"),
    /** Simulated: added to every call. */
    roundTripMs: z
      .number()
      .min(0)
      .max(MAX_ROUND_TRIP_MS, { error: `a round trip may be at most ${MAX_ROUND_TRIP_MS} ms` })
      .default(0),
  }),
  z.object({ kind: z.literal("connection"), connectionId: idSchema }),
]);

/** All that a user chooses for a run. */
export const runSetupSchema = z.object({
  params: paramsSchema.default({}),
  /** By stream or table name. If no stream has an input, each stream's first generator feeds it. */
  inputs: z.record(z.string(), z.discriminatedUnion("kind", [generatorInputSchema, uploadInputSchema])).default({}),
  settings: executionSettingsSchema.partial().default({}),
  /** Default: the embedded SQLite. */
  database: databaseChoiceSchema.optional(),
});
export type RunSetup = z.infer<typeof runSetupSchema>;

export const pageSchema = z.object({
  offset: z.number().int().min(0).default(0),
  limit: z.number().int().min(1).max(1000).default(100),
});
export type Page = z.infer<typeof pageSchema>;
