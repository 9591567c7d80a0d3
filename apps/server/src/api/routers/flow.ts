import { byId } from "../schemas.ts";
import { procedure } from "../trpc.ts";

/** Every operator's figures, the bottleneck, aborts by reason and the growth of tables. About a second old at most. */
export const flow = procedure.input(byId).query(({ ctx, input }) => ctx.flows.of(input.id));
