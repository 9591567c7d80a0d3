import { existsSync } from "node:fs";
import { cp, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { systemCodeOf } from "../../errors.ts";
import { FORMAT_FILE } from "../../storage/index.ts";
import { LOG_FOLDER } from "../durability/logged-channels.ts";
import { SNAPSHOTS_FOLDER } from "../durability/snapshots.ts";

const ATTEMPTS = 3;

/**
 * Makes a data directory of another's older snapshot and its log, as if the job had crashed before it wrote the newer
 * one. The job may be running. Outboxes and databases are left out.
 */
export async function copyLog(dataDir: string, copy: string): Promise<void> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const names = (await readdir(join(dataDir, SNAPSHOTS_FOLDER))).filter((name) => name.endsWith(".snapshot")).sort();
    // A name starts with the number of its deploy, and the log means nothing to an earlier one.
    const oldest = names.find((name) => parseInt(name, 10) === parseInt(names[names.length - 1], 10));
    if (oldest === undefined) throw new Error("The run has no snapshot");
    const snapshot = join(SNAPSHOTS_FOLDER, oldest);
    try {
      for (const name of [FORMAT_FILE, snapshot, LOG_FOLDER]) {
        await cp(join(dataDir, name), join(copy, name), { recursive: true });
      }
      // A job drops a snapshot before the log that follows it.
      if (existsSync(join(dataDir, snapshot))) return;
    } catch (error) {
      if (systemCodeOf(error) !== "ENOENT") throw error;
    }
    await rm(copy, { recursive: true, force: true });
  }
  throw new Error("The run takes snapshots faster than they can be copied");
}
