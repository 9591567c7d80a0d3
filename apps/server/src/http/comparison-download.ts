import { TRPCError } from "@trpc/server";
import { getHTTPStatusCodeFromError } from "@trpc/server/http";
import { Router } from "express";
import { z } from "zod";
import type { ComparisonService } from "../api/comparison-types.ts";
import { notFound } from "../catalog/not-found.ts";
import { comparisonCsv, comparisonJson } from "../compare/export.ts";
import { BYTE_ORDER_MARK } from "../downloads/lines.ts";

const pathSchema = z.object({ id: z.coerce.number().int(), format: z.enum(["csv", "json"]) });

export function comparisonDownloadRoute(comparisons: ComparisonService): Router {
  return Router().get("/downloads/comparisons/:id/:format", (request, response) => {
    try {
      const { id, format } = pathSchema.safeParse(request.params).data ?? notFound("such download");
      const result = comparisons.get(id).result ?? notFound(`result of comparison ${id} yet`);
      response.set("Cache-Control", "no-store").attachment(`comparison-${id}.${format}`);
      response.send(format === "csv" ? BYTE_ORDER_MARK + comparisonCsv(result) : comparisonJson(result));
    } catch (error) {
      if (!(error instanceof TRPCError)) throw error;
      response.status(getHTTPStatusCodeFromError(error)).json({ error: error.message });
    }
  });
}
