import { executionSettingsSchema, generatorChangeSchema } from "@millrace/shared";
import { z } from "zod";
import { byId, idSchema, sourceSchema } from "../schemas.ts";
import { runSetupSchema } from "../setup-schemas.ts";
import { procedure, storingProcedure } from "../trpc.ts";

const deployRequest = byId.extend({ version: idSchema, setup: runSetupSchema.optional() });

export const runControls = {
  /** Runs the job's saved source from empty state. Answers at once: a job that doesn't compile becomes a failed run. */
  start: storingProcedure
    .input(runSetupSchema.extend({ jobId: idSchema }))
    .mutation(({ ctx, input: { jobId, ...setup } }) => ctx.runs.start(jobId, setup)),
  /** The newest first. */
  list: procedure.input(z.object({ jobId: idSchema })).query(({ ctx, input }) => ctx.runs.list(input.jobId)),
  get: procedure.input(byId).query(({ ctx, input }) => ctx.runs.get(input.id)),
  /** Finishes what has been read. The process is killed if that takes too long, or at a second call. */
  stop: procedure.input(byId).mutation(({ ctx, input }) => ctx.runs.stop(input.id)),
  /** Reads no more input until `resume`. */
  pause: procedure.input(byId).mutation(({ ctx, input }) => ctx.runs.pause(input.id)),
  /** Continues a paused run, or a durable one that was stopped or has failed. */
  resume: procedure.input(byId).mutation(({ ctx, input }) => ctx.runs.resume(input.id)),
  /** Resumes a run without the event that it failed at, whose id is in `failure.stuck`. */
  setAside: procedure
    .input(byId.extend({ event: z.string() }))
    .mutation(({ ctx, input }) => ctx.runs.setAside(input.id, input.event)),
  /** What `redeploy` would do to the run's state. It changes nothing. */
  diff: procedure.input(deployRequest).mutation(({ ctx, input: { id, ...request } }) => ctx.deploys.diff(id, request)),
  /** As `diff`, for a source that hasn't been saved. It keeps no version. */
  review: procedure
    .input(byId.extend({ source: sourceSchema, setup: runSetupSchema.optional() }))
    .mutation(({ ctx, input }) => ctx.deploys.review(input.id, input.source, input.setup)),
  /** Continues the run with the job's saved source. Answers once that runs, or fails with the cause and changes nothing. */
  redeploy: procedure
    .input(deployRequest.extend({ dropData: z.boolean().default(false) }))
    .mutation(({ ctx, input: { id, dropData, ...request } }) => ctx.deploys.redeploy(id, request, dropData)),
  reconfigure: procedure
    .input(byId.extend({ settings: executionSettingsSchema.partial() }))
    .mutation(({ ctx, input }) => ctx.runs.reconfigure(input.id, input.settings)),
  /** It holds from the generator's next event on, and in a durable run through restarts. */
  changeGenerator: procedure
    .input(generatorChangeSchema.extend({ id: idSchema, stream: z.string() }))
    .mutation(({ ctx, input: { id, stream, ...change } }) => ctx.runs.changeGenerator(id, stream, change)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => ctx.runs.delete(input.id)),
};
