import { PRESET_NAMES } from "@millrace/shared";
import { z } from "zod";
import { comparisonSpecSchema } from "../comparison-types.ts";
import { byId, idSchema } from "../schemas.ts";
import { procedure, router, storingProcedure } from "../trpc.ts";

export const comparisons = router({
  presets: procedure.query(({ ctx }) => ctx.comparisons.presets()),
  /** Answers at once. A job that doesn't compile becomes a failed comparison. */
  start: storingProcedure
    .input(comparisonSpecSchema.extend({ jobId: idSchema }))
    .mutation(({ ctx, input: { jobId, ...spec } }) => ctx.comparisons.start(jobId, spec)),
  startPreset: storingProcedure
    .input(z.object({ preset: z.enum(PRESET_NAMES) }))
    .mutation(({ ctx, input }) => ctx.comparisons.startPreset(input.preset)),
  /** A job's comparisons and those of the presets, or all without `jobId`. The newest first. */
  list: procedure
    .input(z.object({ jobId: idSchema.optional() }))
    .query(({ ctx, input }) => ctx.comparisons.list(input.jobId)),
  get: procedure.input(byId).query(({ ctx, input }) => ctx.comparisons.get(input.id)),
  /** Keeps what has been measured. */
  cancel: procedure.input(byId).mutation(({ ctx, input }) => ctx.comparisons.cancel(input.id)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => ctx.comparisons.delete(input.id)),
  /** Makes a variant the job's own, for its next run and its live one. A preset has no job to apply it to. */
  applyVariant: procedure
    .input(byId.extend({ variant: z.number().int().min(0) }))
    .mutation(({ ctx, input }) => ctx.comparisons.apply(input.id, input.variant)),
  /** What has been applied to a job since its last run started. The next run has these, unless it is given others. */
  appliedSettings: procedure
    .input(z.object({ jobId: idSchema }))
    .query(({ ctx, input }) => ctx.comparisons.appliedSettings(input.jobId)),
  /** The names of the jobs that are running, and would share the cores with a comparison. */
  busyJobs: procedure.query(({ ctx }) => ctx.comparisons.busyJobs()),
});
