import { Router } from "express";
import { UploadTooLarge } from "../catalog/upload-store.ts";
import type { Workspace } from "../services/workspace.ts";
import { causeOf } from "../system-error.ts";

const MAX_NAME_LENGTH = 255;
/** Closing on a client that is still sending resets the connection, which may take the refusal with it. */
const LINGER_MS = 2000;

/** Uploads are streamed, and so don't go through tRPC. */
export function uploadRoutes(workspace: Workspace): Router {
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
      setTimeout(() => request.complete || request.socket.destroy(), LINGER_MS).unref();
      request.resume();
      if (error instanceof UploadTooLarge) response.status(413).json({ error: error.message });
      else response.status(500).json({ error: `The file could not be stored: ${causeOf(error)}` });
    }
  });

  return routes;
}
