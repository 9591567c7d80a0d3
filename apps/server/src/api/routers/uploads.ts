import { z } from "zod";
import { readOptionsSchema } from "../binding-schemas.ts";
import { procedure, router } from "../trpc.ts";

const correctionsSchema = z.object({
  columns: z
    .array(
      z.object({
        column: z.string(),
        name: z.string().optional(),
        type: z.string().optional(),
        isNullable: z.boolean().optional(),
        isLeftOut: z.boolean().optional(),
      }),
    )
    .optional(),
  timeColumn: z.string().nullable().optional(),
});

export const uploads = router({
  /** The newest first. Files arrive by `POST /uploads?name=NAME`. */
  list: procedure.query(({ ctx }) => ctx.uploads.list()),
  /**
   * What the file seems to hold, and a job to start from. `options` settles an ambiguity. It changes nothing, and is a
   * mutation only because `corrections` may not fit in a URL.
   */
  infer: procedure
    .input(z.object({ id: z.uuid(), options: readOptionsSchema.optional(), corrections: correctionsSchema.optional() }))
    .mutation(({ ctx, input }) => ctx.uploads.infer(input.id, input.options, input.corrections)),
  delete: procedure.input(z.object({ id: z.uuid() })).mutation(({ ctx, input }) => ctx.uploads.delete(input.id)),
});
