import { statSync } from "node:fs";
import type { RunDetail } from "../../api/run-types.ts";
import type { Download } from "../../runs/run-folder.ts";
import { withoutSecret } from "../connections/connection-secrets.ts";
import type { Workspace } from "../workspace.ts";
import { uploadIdsOf } from "./bindings.ts";

export function detailOf(workspace: Workspace, id: number): RunDetail {
  const { runs, uploads, connections } = workspace;
  const [run, definition] = [runs.get(id), runs.definition(id)];
  const { database, keepOutput } = definition.setup;
  const connection = database?.kind === "connection" ? connections.find(database.connectionId) : undefined;
  const sizeOf = (download: Download): number =>
    statSync(workspace.runFolder(id).pathOf(download), { throwIfNoEntry: false })?.size ?? -1;
  const url = (download: Download, exists: boolean): string | null => (exists ? `/downloads/${id}/${download}` : null);
  // A live run writes its tables when they are asked for, and may have a problem at any moment.
  const isLive = run.status === "running" || run.status === "paused";
  return {
    ...run,
    ...definition,
    uploads: uploadIdsOf(definition.setup).flatMap((uploadId) => uploads.find(uploadId) ?? []),
    connection: connection ? withoutSecret(connection) : null,
    downloads: {
      output: url("output", sizeOf("output") >= (keepOutput ? 0 : 1)),
      state: url("state", isLive || sizeOf("state") >= 0),
      problems: url("problems", isLive || sizeOf("problems") > 0),
      log: url("log", sizeOf("log") >= 0),
    },
  };
}
