import { z } from "zod";
import { sharedFolderSchema } from "../instance-schemas.ts";
import { idSchema } from "../schemas.ts";
import { procedure, router } from "../trpc.ts";

const byJob = z.object({ jobId: idSchema });

export const instances = router({
  /** Null unless a folder is watched for this job. */
  get: procedure.input(byJob).query(({ ctx, input }) => ctx.instances.get(input.jobId)),
  /** Names the folder that the job's instances share, or with null none. The server only reads it. */
  watch: procedure
    .input(byJob.extend({ folder: sharedFolderSchema.nullable() }))
    .mutation(({ ctx, input }) => ctx.instances.watch(input.jobId, input.folder)),
});
