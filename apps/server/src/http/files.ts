import { Router } from "express";
import { existsSync } from "node:fs";
import { UploadTooLarge } from "../catalog/upload-store.ts";
import { DOWNLOADS, type Download } from "../runs/run-folder.ts";
import type { Workspace } from "../services/workspace.ts";
import { causeOf } from "../system-error.ts";

const MAX_NAME_LENGTH = 255;

/** Uploads and downloads, which are streamed and so don't go through tRPC. */
export function fileRoutes(workspace: Workspace): Router {
  const { uploads } = workspace;
  const routes = Router();

  routes.post("/uploads", async (request, response) => {
    const { name } = request.query;
    if (typeof name !== "string" || name === "" || name.length > MAX_NAME_LENGTH) {
      response.status(400).json({ error: `An upload needs ?name=NAME, of at most ${MAX_NAME_LENGTH} characters` });
      return;
    }
    try {
      if (Number(request.headers["content-length"]) > uploads.maxBytes) throw new UploadTooLarge(uploads.maxBytes);
      // The connection must outlive a refusal for the refusal to be sent.
      response.json(await uploads.add(name, request.iterator({ destroyOnReturn: false })));
    } catch (error) {
      response.set("Connection", "close");
      if (error instanceof UploadTooLarge) response.status(413).json({ error: error.message });
      else response.status(500).json({ error: `The file could not be stored: ${causeOf(error)}` });
    }
  });

  routes.get("/downloads/:run/:download", (request, response) => {
    const run = Number(request.params.run);
    const download = request.params.download as Download;
    const isValid = Number.isSafeInteger(run) && Object.hasOwn(DOWNLOADS, download);
    const path = isValid ? workspace.runFolder(run).pathOf(download) : null;
    if (path === null || !existsSync(path)) {
      response.status(404).json({ error: "There is no such download" });
      return;
    }
    const { jobId, number } = workspace.runs.get(run);
    const stem = workspace.jobs.get(jobId).name.replace(/[^\p{L}\p{N}]+/gu, "-");
    response.set("Cache-Control", "no-store").type(download === "log" ? "text" : "application/x-ndjson");
    // The default data directory is a dotfile.
    response.download(path, `${stem}-run-${number}-${DOWNLOADS[download]}`, { dotfiles: "allow" });
  });

  return routes;
}
