import { sinkSettingsSchema } from "@millrace/shared";
import { z } from "zod";
import { byRun, idSchema } from "../schemas.ts";
import { procedure, router, storingProcedure } from "../trpc.ts";

const byUuid = z.object({ id: z.uuid() });

export const backups = router({
  /** The newest first. */
  list: procedure.input(z.object({ jobId: idSchema })).query(({ ctx, input }) => ctx.backups.list(input.jobId)),
  /** Copies a durable run's state, whether or not it is running. */
  create: storingProcedure.input(byRun).mutation(({ ctx, input }) => ctx.backups.create(input.runId)),
  /** Starts a new run with the backup's state, code and set-up. `whenAhead` overrides that of every sink and archive. */
  restore: storingProcedure
    .input(byUuid.extend({ whenAhead: sinkSettingsSchema.shape.whenAhead }))
    .mutation(({ ctx, input }) => ctx.backups.restore(input.id, input.whenAhead)),
  delete: procedure.input(byUuid).mutation(({ ctx, input }) => ctx.backups.delete(input.id)),
});
