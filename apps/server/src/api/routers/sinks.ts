import { z } from "zod";
import { byRun } from "../schemas.ts";
import { procedure, router } from "../trpc.ts";

const bySink = byRun.extend({ sink: z.string() });
const rowNumber = z.number().int().min(0);

/** For a run that hasn't ended. The sinks' status is in the run's `health`. */
export const sinks = router({
  /** Delivers the rows `from` up to but not including `to` again, under the same ids. */
  resend: procedure
    .input(bySink.extend({ from: rowNumber, to: rowNumber }))
    .mutation(({ ctx, input: { runId, ...range } }) => ctx.sinks.resend(runId, range)),
  /** Answers with how many were delivered. Those that are refused again stay. */
  resendDeadLetters: procedure
    .input(bySink)
    .mutation(({ ctx, input }) => ctx.sinks.resendDeadLetters(input.runId, input.sink)),
  discardDeadLetters: procedure
    .input(bySink)
    .mutation(({ ctx, input }) => ctx.sinks.discardDeadLetters(input.runId, input.sink)),
});
