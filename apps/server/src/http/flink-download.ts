import { Router } from "express";
import { existsSync } from "node:fs";
import type { FlinkService } from "../api/flink-schemas.ts";

/** The output lines of a run on Flink, and the records that were left out of its input. */
export function flinkDownloadRoute(flink: FlinkService): Router {
  function pathOf(id: string, kind: string): string | null {
    try {
      return kind === "output" || kind === "problems" ? flink.fileOf(Number(id), kind) : null;
    } catch {
      return null;
    }
  }

  return Router().get("/downloads/flink/:id/:kind", ({ params: { id, kind } }, response) => {
    const path = pathOf(id, kind);
    if (path === null || !existsSync(path))
      return void response.status(404).json({ error: "There is no such download" });
    response.set("Cache-Control", "no-store").attachment(`flink-${kind}.jsonl`).type("application/x-ndjson");
    response.sendFile(path, { dotfiles: "allow" });
  });
}
