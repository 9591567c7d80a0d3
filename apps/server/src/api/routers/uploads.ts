import { z } from "zod";
import { procedure, router } from "../trpc.ts";

export const uploads = router({
  /** The newest first. Files arrive by `POST /uploads?name=NAME`. */
  list: procedure.query(({ ctx }) => ctx.uploads.list()),
  delete: procedure.input(z.object({ id: z.uuid() })).mutation(({ ctx, input }) => ctx.uploads.delete(input.id)),
});
