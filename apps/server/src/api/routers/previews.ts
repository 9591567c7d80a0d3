import { previewRequestSchema } from "../preview-types.ts";
import { procedure, router } from "../trpc.ts";

export const previews = router({
  /** Answers once a process is ready, so that the next preview needn't wait for one. */
  warmUp: procedure.mutation(({ ctx }) => ctx.previews.warmUp()),
  /** Runs a source on a sample, without checking its types. Closing the request ends it. */
  run: procedure.input(previewRequestSchema).mutation(({ ctx, input, signal }) => ctx.previews.run(input, signal)),
});
