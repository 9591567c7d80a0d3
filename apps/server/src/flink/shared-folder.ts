import { UsageError } from "@millrace/engine";
import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import type { FlinkCluster } from "./cluster.ts";

/** A new run's own folder within the one that is shared. A cluster on this machine can use the temporary folder. */
export function runFolderIn(sharedDir: string | undefined, cluster: FlinkCluster): string {
  if (sharedDir === undefined && !cluster.isLocal)
    throw new UsageError(
      "A cluster on other machines needs a shared folder, which they see under the same path as this one",
    );
  return resolve(sharedDir ?? tmpdir(), `millrace-${randomUUID()}`);
}
