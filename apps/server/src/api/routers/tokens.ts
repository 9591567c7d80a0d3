import { byId } from "../schemas.ts";
import { tokenDraftSchema } from "../token-schemas.ts";
import { procedure, router } from "../trpc.ts";

export const tokens = router({
  /** Oldest first. */
  list: procedure.input(tokenDraftSchema.pick({ jobId: true })).query(({ ctx, input }) => ctx.tokens.list(input.jobId)),
  /** The only answer that has the secret. */
  create: procedure.input(tokenDraftSchema).mutation(({ ctx, input }) => ctx.tokens.create(input)),
  revoke: procedure.input(byId).mutation(({ ctx, input }) => ctx.tokens.revoke(input.id)),
});
