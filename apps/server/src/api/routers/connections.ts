import { connectionSchema, loginSchema } from "../connection-schemas.ts";
import { byId } from "../schemas.ts";
import { procedure, router } from "../trpc.ts";

export const connections = router({
  /** By name. */
  list: procedure.query(({ ctx }) => ctx.connections.list()),
  create: procedure.input(connectionSchema).mutation(({ ctx, input }) => ctx.connections.create(input)),
  /** A run goes on with what it was given until it next starts a process. */
  update: procedure
    .input(connectionSchema.and(byId))
    .mutation(({ ctx, input: { id, ...draft } }) => ctx.connections.update(id, draft)),
  /** Logs in, and saves nothing. `id` names the connection whose secret is meant if none is given. */
  test: procedure
    .input(loginSchema.and(byId.partial()))
    .mutation(({ ctx, input: { id, ...login } }) => ctx.connections.test(id, login)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => ctx.connections.delete(input.id)),
});
