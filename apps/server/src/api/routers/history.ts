import { batchSchema } from "../batch-schemas.ts";
import { batchPageSchema, historyRangeSchema } from "../history-schemas.ts";
import { byRun } from "../schemas.ts";
import { procedure, router } from "../trpc.ts";

export const history = router({
  /** What a run did over time, and what was done to it. */
  range: procedure.input(historyRangeSchema).query(({ ctx, input }) => ctx.history.range(input)),
  /** The time that a run's history covers; null while it has none. */
  extent: procedure.input(byRun).query(({ ctx, input }) => ctx.history.extent(input.runId)),
  latest: procedure.input(byRun).query(({ ctx, input }) => ctx.history.latest(input.runId)),
  /** A page of the batch records that are kept. */
  batches: procedure.input(batchPageSchema).query(({ ctx, input }) => ctx.history.batches(input)),
  /** Null if its record isn't kept. */
  batch: procedure.input(batchSchema).query(({ ctx, input }) => ctx.history.batch(input.runId, input.batch)),
});
