import { sqlRequestSchema, sqlScopeSchema } from "../sql-schemas.ts";
import { procedure, router } from "../trpc.ts";

export const sql = router({
  /** It changes nothing, but a long text needs a POST. It is cancelled when its request is. */
  run: procedure.input(sqlRequestSchema).mutation(({ ctx, input, signal }) => ctx.sql.query(input, signal)),
  tables: procedure.input(sqlScopeSchema).query(({ ctx, input, signal }) => ctx.sql.tables(input.runId, signal)),
});
