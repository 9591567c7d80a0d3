import { z } from "zod";
import { flinkSetupSchema } from "../flink-schemas.ts";
import { byId, idSchema, sourceSchema } from "../schemas.ts";
import { procedure, router, storingProcedure } from "../trpc.ts";

export const flink = router({
  /** A CQL source as Flink SQL. It submits and writes nothing. */
  export: procedure
    .input(z.object({ jobId: idSchema, source: sourceSchema, setup: flinkSetupSchema.partial().default({}) }))
    .mutation(({ ctx, input }) => ctx.flink.export(input.jobId, input.source, input.setup)),
  /** Runs the job's saved source on a cluster. Answers once the cluster has been reached. */
  start: storingProcedure
    .input(flinkSetupSchema.extend({ jobId: idSchema }))
    .mutation(({ ctx, input: { jobId, ...setup } }) => ctx.flink.start(jobId, setup)),
  /** The newest first. */
  list: procedure.input(z.object({ jobId: idSchema })).query(({ ctx, input }) => ctx.flink.list(input.jobId)),
  /** What was submitted, or null before that. */
  sql: procedure.input(byId).query(({ ctx, input }) => ctx.flink.sql(input.id)),
  cancel: procedure.input(byId).mutation(({ ctx, input }) => ctx.flink.cancel(input.id)),
  /** Cancels it first, if need be. */
  delete: procedure.input(byId).mutation(({ ctx, input }) => ctx.flink.delete(input.id)),
});
