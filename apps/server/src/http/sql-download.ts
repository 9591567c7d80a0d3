import { sqlResultLines } from "@millrace/engine";
import { HIGHEST_SQL_LIMITS, OUTPUT_FORMATS } from "@millrace/shared";
import { MAX_SOURCE_BYTES } from "@millrace/shared/limits";
import { TRPCError } from "@trpc/server";
import { getHTTPStatusCodeFromError } from "@trpc/server/http";
import { json, Router, type Request, type Response } from "express";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { sqlRequestSchema, type SqlService } from "../api/sql-schemas.ts";
import { inBlocks } from "../downloads/in-blocks.ts";
import { BYTE_ORDER_MARK } from "../downloads/lines.ts";
import { badRequest } from "../services/refusal.ts";

const bodySchema = sqlRequestSchema.extend({ format: z.enum(OUTPUT_FORMATS).default("jsonl") });
const TYPES = { jsonl: "application/x-ndjson", csv: "text/csv; charset=utf-8" };

/** A query's whole result as a file. One that a limit would cut short is refused, since a file can't say so. */
export function sqlDownloadRoute(sql: SqlService): Router {
  async function download(request: Request, response: Response, signal: AbortSignal): Promise<void> {
    const parsed = bodySchema.safeParse(request.body);
    const { format, ...asked } = parsed.success ? parsed.data : badRequest(z.prettifyError(parsed.error));
    const result = await sql.query({ maxRows: HIGHEST_SQL_LIMITS.maxRows, ...asked }, signal);
    if (result.truncation) badRequest(result.truncation);
    response.set("Cache-Control", "no-store").attachment(`result.${format}`).type(TYPES[format]);
    if (format === "csv") response.write(BYTE_ORDER_MARK);
    await pipeline(inBlocks(sqlResultLines(result, format)), response);
  }

  return Router().post("/downloads/sql", json({ limit: 6 * MAX_SOURCE_BYTES }), (request, response) => {
    const closing = new AbortController();
    response.on("close", () => closing.abort());
    return download(request, response, closing.signal).catch((error: unknown) => {
      if (error instanceof TRPCError) response.status(getHTTPStatusCodeFromError(error)).json({ error: error.message });
      else if (!closing.signal.aborted) throw error;
    });
  });
}
