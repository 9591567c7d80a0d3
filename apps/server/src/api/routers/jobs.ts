import { z } from "zod";
import { byId, idSchema, jobNameSchema, languageSchema, paramsSchema, sourceSchema } from "../schemas.ts";
import { procedure, router, storingProcedure } from "../trpc.ts";

export const jobs = router({
  /** The most recently changed first. */
  list: procedure.query(({ ctx }) => ctx.jobs.list()),
  get: procedure.input(byId).query(({ ctx, input }) => ctx.jobs.get(input.id)),
  /** With neither `source` nor `example`, the job starts as a small template. Its language is for good. */
  create: storingProcedure
    .input(
      z.object({
        name: jobNameSchema.optional(),
        /** Without `name`, an unused one is made from this, such as a file's name. */
        nameHint: z.string().max(1000).optional(),
        language: languageSchema.optional(),
        source: sourceSchema.optional(),
        example: z.string().optional(),
      }),
    )
    .mutation(({ ctx, input }) => ctx.jobs.create(input)),
  /** Keeps the draft, and `source` as a new version. Fails with CONFLICT unless the job is still at `version`. */
  save: procedure
    .input(byId.extend({ source: sourceSchema, version: idSchema }))
    .mutation(({ ctx, input }) => ctx.jobs.save(input.id, input.source, input.version)),
  /** Changes the draft and keeps no version. Fails with CONFLICT unless the job is still at `revision`. */
  saveDraft: procedure
    .input(byId.extend({ source: sourceSchema, revision: idSchema, createdAt: z.number().optional() }))
    .mutation(({ ctx, input }) => ctx.jobs.saveDraft(input.id, input.source, input.revision, input.createdAt)),
  rename: procedure
    .input(byId.extend({ name: jobNameSchema }))
    .mutation(({ ctx, input }) => ctx.jobs.rename(input.id, input.name)),
  /** Ends and deletes its runs too. */
  delete: procedure.input(byId).mutation(({ ctx, input }) => ctx.jobs.delete(input.id)),
  /** Type-checks, compiles and builds a source, which diagnostics call `job.ts` or `job.cql`. */
  check: procedure
    .input(
      z.object({
        language: languageSchema.default("typescript"),
        source: sourceSchema,
        params: paramsSchema.default({}),
      }),
    )
    .mutation(({ ctx, input: { params, ...program }, signal }) => ctx.check(program, params, signal)),
});
