import { executionSettingsSchema } from "@millrace/shared";
import { z } from "zod";
import { idSchema, jobNameSchema, pageSchema, paramsSchema, runSetupSchema, sourceSchema } from "./schemas.ts";
import { procedure, router } from "./trpc.ts";

export type { RunSetup } from "./schemas.ts";
export type * from "./types.ts";

const byId = z.object({ id: idSchema });

const jobs = router({
  /** The most recently changed first. */
  list: procedure.query(({ ctx }) => ctx.jobs.list()),
  get: procedure.input(byId).query(({ ctx, input }) => ctx.jobs.get(input.id)),
  /** With neither `source` nor `example`, the job starts as a small template. */
  create: procedure
    .input(
      z.object({ name: jobNameSchema.optional(), source: sourceSchema.optional(), example: z.string().optional() }),
    )
    .mutation(({ ctx, input }) => ctx.jobs.create(input)),
  /** `version` is the one that was edited. Fails with CONFLICT if another has been saved since. */
  save: procedure
    .input(byId.extend({ source: sourceSchema, version: idSchema }))
    .mutation(({ ctx, input }) => ctx.jobs.save(input.id, input.source, input.version)),
  rename: procedure
    .input(byId.extend({ name: jobNameSchema }))
    .mutation(({ ctx, input }) => ctx.jobs.rename(input.id, input.name)),
  /** Ends and deletes its runs too. */
  delete: procedure.input(byId).mutation(({ ctx, input }) => ctx.jobs.delete(input.id)),
  /** Type-checks, compiles and builds a source, which diagnostics call `job.ts`. */
  check: procedure
    .input(z.object({ source: sourceSchema, params: paramsSchema.default({}) }))
    .mutation(({ ctx, input, signal }) => ctx.check(input.source, input.params, signal)),
});

const runs = router({
  /** Runs the job's saved source. Answers at once: a job that doesn't compile becomes a failed run. */
  start: procedure
    .input(runSetupSchema.extend({ jobId: idSchema }))
    .mutation(({ ctx, input: { jobId, ...setup } }) => ctx.runs.start(jobId, setup)),
  /** The newest first. */
  list: procedure.input(z.object({ jobId: idSchema })).query(({ ctx, input }) => ctx.runs.list(input.jobId)),
  get: procedure.input(byId).query(({ ctx, input }) => ctx.runs.get(input.id)),
  /** Finishes what has been read. The process is killed if that takes too long, or at a second call. */
  stop: procedure.input(byId).mutation(({ ctx, input }) => ctx.runs.stop(input.id)),
  reconfigure: procedure
    .input(byId.extend({ settings: executionSettingsSchema.partial() }))
    .mutation(({ ctx, input }) => ctx.runs.reconfigure(input.id, input.settings)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => ctx.runs.delete(input.id)),
  /** In ascending order. A long run's history is thinned, so ids may have gaps. */
  batches: procedure.input(byId).query(({ ctx, input }) => ctx.results.batches(input.id)),
  output: procedure
    .input(pageSchema.extend({ id: idSchema, output: z.string() }))
    .query(({ ctx, input }) => ctx.results.output(input.id, input.output, input)),
  problems: procedure
    .input(pageSchema.extend({ id: idSchema }))
    .query(({ ctx, input }) => ctx.results.problems(input.id, input)),
  /** The ids of the batches that `graph` can open, in ascending order. */
  retained: procedure.input(byId).query(({ ctx, input }) => ctx.results.retained(input.id)),
  /** Fails with NOT_FOUND if the batch isn't retained. */
  graph: procedure
    .input(byId.extend({ batch: idSchema }))
    .query(({ ctx, input }) => ctx.results.graph(input.id, input.batch)),
});

export const appRouter = router({
  info: procedure.query(({ ctx }) => ctx.info),
  jobs,
  runs,
  examples: router({ list: procedure.query(({ ctx }) => ctx.examples()) }),
  uploads: router({
    /** The newest first. Files arrive by `POST /uploads?name=NAME`. */
    list: procedure.query(({ ctx }) => ctx.uploads.list()),
    delete: procedure.input(z.object({ id: z.uuid() })).mutation(({ ctx, input }) => ctx.uploads.delete(input.id)),
  }),
  /** The job API's declarations, for an editor. They include `node_modules/millrace/index.d.ts`. */
  typeFiles: procedure.query(({ ctx }) => ctx.typeFiles()),
  /** The one subscription that a tab needs: every job and every run. */
  live: procedure.subscription(async function* ({ ctx, signal }) {
    yield* ctx.live(signal);
  }),
});

export type AppRouter = typeof appRouter;
