import { archiveNameSchema } from "@millrace/shared";
import { z } from "zod";
import { procedure, router } from "../trpc.ts";

export const archives = router({
  /** By name. An archive is made by the first run that names it. */
  list: procedure.query(({ ctx }) => ctx.archives.list()),
  delete: procedure
    .input(z.object({ name: archiveNameSchema }))
    .mutation(({ ctx, input }) => ctx.archives.delete(input.name)),
});
