import { Router } from "express";
import { UploadTooLarge } from "../catalog/upload-store.ts";
import type { DiskBudget } from "../operations/disk-budget.ts";
import { sizeText } from "../server-settings.ts";
import type { Workspace } from "../services/workspace.ts";
import { causeOf } from "../system-error.ts";

const MAX_NAME_LENGTH = 255;
/** Closing on a client that is still sending resets the connection, which may take the refusal with it. */
const LINGER_MS = 2000;

class NoRoom extends Error {
  constructor({ maxBytes }: DiskBudget) {
    super(
      `This file would take the data directory past its limit of ${sizeText(maxBytes)} (serve --max-disk). ` +
        "Delete runs, uploads, backups or archives, or raise the limit",
    );
  }
}

/** Uploads are streamed, and so don't go through tRPC. */
export function uploadRoutes(workspace: Workspace, disk: DiskBudget): Router {
  const { uploads } = workspace;
  const routes = Router();

  routes.post("/uploads", async (request, response) => {
    const { name } = request.query;
    if (typeof name !== "string" || name === "" || name.length > MAX_NAME_LENGTH) {
      response.status(400).json({ error: `An upload needs ?name=NAME, of at most ${MAX_NAME_LENGTH} characters` });
      return;
    }
    try {
      const announcedBytes = Number(request.headers["content-length"]);
      if (announcedBytes > uploads.maxBytes) throw new UploadTooLarge(uploads.maxBytes);
      const roomBytes = await disk.roomBytes();
      if (announcedBytes > roomBytes) throw new NoRoom(disk);
      // The connection must outlive a refusal for the refusal to be sent.
      const chunks = request.iterator({ destroyOnReturn: false });
      response.json(await uploads.add(name, within(roomBytes, disk, chunks)));
    } catch (error) {
      setTimeout(() => request.complete || request.socket.destroy(), LINGER_MS).unref();
      request.resume();
      if (error instanceof UploadTooLarge) response.status(413).json({ error: error.message });
      else if (error instanceof NoRoom) response.status(507).json({ error: error.message });
      else response.status(500).json({ error: `The file could not be stored: ${causeOf(error)}` });
    }
  });

  return routes;
}

/** Runs and other uploads may fill the room meanwhile. */
async function* within(roomBytes: number, disk: DiskBudget, chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  for await (const chunk of chunks) {
    if ((roomBytes -= chunk.length) < 0 || disk.isFull) throw new NoRoom(disk);
    yield chunk;
  }
}
