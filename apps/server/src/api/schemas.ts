import { MAX_SOURCE_BYTES, SOURCE_LIMIT } from "@millrace/shared/limits";
import { z } from "zod";

export const idSchema = z.number().int().positive();
/** Only for a router's own kind of thing: a run is `id` under `runs`, and `runId` elsewhere. */
export const byId = z.object({ id: idSchema });
export const byRun = z.object({ runId: idSchema });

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

export const problemKindSchema = z.enum(["rejected", "late", "error"]);

export const pageSchema = z.object({
  offset: z.number().int().min(0).default(0),
  limit: z.number().int().min(1).max(1000).default(100),
});
export type Page = z.infer<typeof pageSchema>;
