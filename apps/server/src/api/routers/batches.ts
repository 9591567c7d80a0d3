import { batchSchema, partSchema, replaySchema } from "../batch-schemas.ts";
import { procedure, router } from "../trpc.ts";

/** Each query gives null if the batch isn't retained. */
export const batches = router({
  summary: procedure.input(batchSchema).query(({ ctx, input, signal }) => ctx.batches.summary(input, signal)),
  part: procedure
    .input(partSchema)
    .query(({ ctx, input: { runId, batch, ...request }, signal }) =>
      ctx.batches.part({ runId, batch }, request, signal),
    ),
  /** Executes the batch anew each time, apart from the run. */
  replay: procedure
    .input(replaySchema)
    .query(({ ctx, input: { runId, batch, ...settings }, signal }) =>
      ctx.batches.replay({ runId, batch }, settings, signal),
    ),
  /** Starts the process that the next of these will need. */
  warmUp: procedure.mutation(({ ctx }) => ctx.batches.warmUp()),
});
