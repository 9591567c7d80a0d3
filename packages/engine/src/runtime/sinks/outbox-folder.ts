import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { REAL_DISK, storageFailure, type Disk } from "../../storage/index.ts";
import type { Durability } from "../durability/durability.ts";

/** Within a data directory. */
export const OUTBOX_FOLDER = "outbox";

export interface OutboxFolder {
  readonly disk: Disk;
  readonly path: string;
  readonly isTemporary: boolean;
}

/** What a crash loses of a volatile run's outbox is of no use anyway. */
const UNSYNCED_DISK: Disk = {
  ...REAL_DISK,
  open: async (path, mode) => ({ ...(await REAL_DISK.open(path, mode === "read" ? mode : "write")), async sync() {} }),
  async syncFolder() {},
};

export async function outboxFolderOf({ folder, disk }: Durability): Promise<OutboxFolder> {
  if (folder !== null) return { disk, path: join(folder, OUTBOX_FOLDER), isTemporary: false };
  try {
    return { disk: UNSYNCED_DISK, path: await mkdtemp(join(tmpdir(), "millrace-outbox-")), isTemporary: true };
  } catch (error) {
    throw storageFailure("write", tmpdir(), error);
  }
}
