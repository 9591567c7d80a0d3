import { OUTPUT_FORMATS } from "@millrace/shared";
import { TRPCError } from "@trpc/server";
import { getHTTPStatusCodeFromError } from "@trpc/server/http";
import { Router, type Request, type Response } from "express";
import { existsSync, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import type { Services } from "../api/services.ts";
import { notFound } from "../catalog/not-found.ts";
import { textOf } from "../downloads/lines.ts";
import { badRequest } from "../services/refusal.ts";
import type { Workspace } from "../services/workspace.ts";
import { systemCodeOf } from "../system-error.ts";
import { select } from "./select-download.ts";

const pathSchema = z.object({
  run: z.coerce.number().int(),
  kind: z.enum(["output", "state", "problems", "dead-letters", "log"]),
});
const querySchema = z.object({ format: z.enum(OUTPUT_FORMATS).default("jsonl"), name: z.string().optional() });
const TYPES = { jsonl: "application/x-ndjson", csv: "text/csv; charset=utf-8", txt: "text" };

/** A run's results as files. They are streamed, and so don't go through tRPC. */
export function downloadRoutes(workspace: Workspace, { results, sinks }: Services): Router {
  async function download(request: Request, response: Response): Promise<void> {
    const { run, kind } = pathSchema.safeParse(request.params).data ?? notFound("such download");
    const { format, name } =
      querySchema.safeParse(request.query).data ?? badRequest("format must be jsonl or csv, and name given once");
    const { jobId, number } = workspace.runs.get(run);
    const stem = [workspace.jobs.get(jobId).name, "run", number, kind, name ?? []].flat().join("-");
    const attach = (extension: keyof typeof TYPES): Response =>
      response
        .set("Cache-Control", "no-store")
        .attachment(`${stem.replace(/[^\p{L}\p{N}]+/gu, "-")}.${extension}`)
        .type(TYPES[extension]);

    // An empty file would say that the run has put nothing out.
    const isUnkept = kind === "output" && !workspace.runs.definition(run).setup.keepOutput;
    if (isUnkept && !statSync(workspace.runFolder(run).pathOf(kind), { throwIfNoEntry: false })?.size)
      notFound("output to download, since this run has keepOutput off");
    if (kind === "state") await results.refreshTables(run);
    if (kind === "dead-letters") await sinks.refreshDeadLetters(run, name ?? badRequest("Say which sink with name="));
    if (kind === "log" || (kind !== "dead-letters" && format === "jsonl" && name === undefined)) {
      const path = workspace.runFolder(run).pathOf(kind);
      if (!existsSync(path)) notFound("such download");
      // The default data directory is a dotfile.
      return attach(kind === "log" ? "txt" : format).sendFile(path, { dotfiles: "allow" });
    }
    const selection = select(workspace, run, kind, name);
    await pipeline(textOf(selection.lines, format === "csv" ? selection.sheet() : null), attach(format));
  }

  return Router().get("/downloads/:run/:kind", (request, response) =>
    download(request, response).catch((error: unknown) => {
      if (error instanceof TRPCError) response.status(getHTTPStatusCodeFromError(error)).json({ error: error.message });
      else if (systemCodeOf(error) !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
    }),
  );
}
