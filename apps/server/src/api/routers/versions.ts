import { z } from "zod";
import { idSchema } from "../schemas.ts";
import { procedure, router } from "../trpc.ts";

const ofJob = z.object({ jobId: idSchema });
const ofVersion = ofJob.extend({ version: idSchema });
const note = z.string().trim().max(500, { error: "a note may have at most 500 characters" });

export const versions = router({
  /** The newest first. The draft is among them only if it is unchanged since it was kept. */
  list: procedure.input(ofJob).query(({ ctx, input }) => ctx.versions.list(input.jobId)),
  get: procedure.input(ofVersion).query(({ ctx, input }) => ctx.versions.get(input.jobId, input.version)),
  /** Keeps the draft as a version, unless it is the newest one already. */
  keep: procedure
    .input(ofJob.extend({ note: note.optional() }))
    .mutation(({ ctx, input }) => ctx.versions.keep(input.jobId, input.note)),
  annotate: procedure
    .input(ofVersion.extend({ note }))
    .mutation(({ ctx, input }) => ctx.versions.annotate(input.jobId, input.version, input.note)),
  /** Keeps the draft, and then makes a copy of this version the newest. */
  restore: procedure.input(ofVersion).mutation(({ ctx, input }) => ctx.versions.restore(input.jobId, input.version)),
});
