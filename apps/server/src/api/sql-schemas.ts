import { HIGHEST_SQL_LIMITS, LOWEST_SQL_LIMITS, type SqlLimits, type SqlResult, type SqlTable } from "@millrace/shared";
import { MAX_SOURCE_BYTES, SOURCE_LIMIT } from "@millrace/shared/limits";
import { z } from "zod";
import { idSchema } from "./schemas.ts";

function limitSchema(name: keyof SqlLimits): z.ZodOptional<z.ZodNumber> {
  return z.number().int().min(LOWEST_SQL_LIMITS[name]).max(HIGHEST_SQL_LIMITS[name]).optional();
}

/** Every query can read the server's archives. With a run, it can read that run's tables and relations too. */
export const sqlScopeSchema = z.object({ runId: idSchema.optional() });

export const sqlRequestSchema = sqlScopeSchema.extend({
  sql: z.string().max(MAX_SOURCE_BYTES, { error: `a query may be at most ${SOURCE_LIMIT}` }),
  timeLimitMs: limitSchema("timeLimitMs"),
  memoryLimitBytes: limitSchema("memoryLimitBytes"),
  maxRows: limitSchema("maxRows"),
});
export type SqlRequest = z.infer<typeof sqlRequestSchema>;

export interface SqlService {
  query(request: SqlRequest, signal?: AbortSignal): Promise<SqlResult>;
  tables(runId: number | undefined, signal?: AbortSignal): Promise<SqlTable[]>;
}
