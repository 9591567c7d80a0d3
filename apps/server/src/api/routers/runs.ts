import { executionSettingsSchema } from "@millrace/shared";
import { z } from "zod";
import { byId, idSchema, runSetupSchema } from "../schemas.ts";
import { procedure } from "../trpc.ts";

export const runControls = {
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
};
