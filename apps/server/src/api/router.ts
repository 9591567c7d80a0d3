import { executionSettingsSchema } from "@millrace/shared";
import { z } from "zod";
import { connectionSchema, loginSchema } from "./connection-schemas.ts";
import {
  idSchema,
  jobNameSchema,
  languageSchema,
  pageSchema,
  paramsSchema,
  runSetupSchema,
  sourceSchema,
} from "./schemas.ts";
import { procedure, router } from "./trpc.ts";

export type { ConnectionDraft } from "./connection-schemas.ts";
export type { Language, RunSetup } from "./schemas.ts";
export type * from "./types.ts";

const byId = z.object({ id: idSchema });
const outputPage = pageSchema.extend({ id: idSchema, output: z.string() });

const jobs = router({
  /** The most recently changed first. */
  list: procedure.query(({ ctx }) => ctx.jobs.list()),
  get: procedure.input(byId).query(({ ctx, input }) => ctx.jobs.get(input.id)),
  /** With neither `source` nor `example`, the job starts as a small template. Its language is for good. */
  create: procedure
    .input(
      z.object({
        name: jobNameSchema.optional(),
        language: languageSchema.optional(),
        source: sourceSchema.optional(),
        example: z.string().optional(),
      }),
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
  /** In ascending order, five a second. A long run's are thinned too. */
  samples: procedure.input(byId).query(({ ctx, input }) => ctx.results.samples(input.id)),
  /** At most a second old. */
  queries: procedure.input(byId).query(({ ctx, input }) => ctx.queries.state(input.id)),
  /** Adds the views and queries of a CQL text to a running job, but not to the job's source. */
  addQuery: procedure
    .input(byId.extend({ text: sourceSchema }))
    .mutation(({ ctx, input }) => ctx.queries.add(input.id, input.text)),
  /** Its output so far stays. */
  removeQuery: procedure
    .input(byId.extend({ name: z.string() }))
    .mutation(({ ctx, input }) => ctx.queries.remove(input.id, input.name)),
  /** What a relation holds now, or held at the end. Null if its query was removed or the run was cut short. */
  relation: procedure
    .input(outputPage)
    .query(({ ctx, input: { id, output, ...page } }) => ctx.results.relation(id, output, page)),
  output: procedure.input(outputPage).query(({ ctx, input }) => ctx.results.output(input.id, input.output, input)),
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

const connections = router({
  /** By name. */
  list: procedure.query(({ ctx }) => ctx.connections.list()),
  create: procedure.input(connectionSchema).mutation(({ ctx, input }) => ctx.connections.create(input)),
  /** A run that has started goes on with what it was given. */
  update: procedure
    .input(connectionSchema.extend({ id: idSchema }))
    .mutation(({ ctx, input: { id, ...draft } }) => ctx.connections.update(id, draft)),
  /** Logs in, and saves nothing. `id` names the connection whose password is meant if none is given. */
  test: procedure
    .input(loginSchema.extend({ id: idSchema.optional() }))
    .mutation(({ ctx, input: { id, ...login } }) => ctx.connections.test(id, login)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => ctx.connections.delete(input.id)),
});

export const appRouter = router({
  info: procedure.query(({ ctx }) => ctx.info),
  jobs,
  runs,
  connections,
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
