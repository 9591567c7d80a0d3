import { z } from "zod";
import { batchSchema } from "../batch-schemas.ts";
import { byId, idSchema, sourceSchema } from "../schemas.ts";
import { procedure, router, storingProcedure } from "../trpc.ts";

const name = z.string().trim().min(1, "A test case needs a name").max(200);
const withSource = byId.extend({ source: sourceSchema });

export const testCases = router({
  /** Oldest first. */
  list: procedure.input(z.object({ jobId: idSchema })).query(({ ctx, input }) => ctx.testCases.list(input.jobId)),
  /** Saves a retained batch with the run's job. */
  fromBatch: storingProcedure
    .input(batchSchema.extend({ name }))
    .mutation(({ ctx, input }) => ctx.testCases.fromBatch(input.runId, input.batch, input.name)),
  import: storingProcedure
    .input(z.object({ jobId: idSchema, fileName: name, text: z.string() }))
    .mutation(({ ctx, input }) => ctx.testCases.import(input.jobId, input.fileName, input.text)),
  /** The text of a file for `millrace test`. */
  export: procedure.input(byId).query(({ ctx, input }) => ctx.testCases.export(input.id)),
  /** Runs a case on a source, which needn't be saved. */
  run: procedure
    .input(withSource)
    .mutation(({ ctx, input, signal }) => ctx.testCases.run(input.id, input.source, signal)),
  /** From now on the case expects what this source does. */
  accept: procedure.input(withSource).mutation(({ ctx, input }) => ctx.testCases.accept(input.id, input.source)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => ctx.testCases.delete(input.id)),
});
