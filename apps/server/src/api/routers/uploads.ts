import { z } from "zod";
import { readOptionsSchema } from "../binding-schemas.ts";
import { procedure, router } from "../trpc.ts";

export const uploads = router({
  /** The newest first. Files arrive by `POST /uploads?name=NAME`. */
  list: procedure.query(({ ctx }) => ctx.uploads.list()),
  /** What the file seems to hold, and a job to start from. `options` settles an ambiguity. */
  infer: procedure
    .input(z.object({ id: z.uuid(), options: readOptionsSchema.optional() }))
    .query(({ ctx, input }) => ctx.uploads.infer(input.id, input.options)),
  delete: procedure.input(z.object({ id: z.uuid() })).mutation(({ ctx, input }) => ctx.uploads.delete(input.id)),
});
