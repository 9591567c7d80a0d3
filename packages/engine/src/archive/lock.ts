import { messageOf, UsageError } from "../errors.ts";
import { lock, LOCK_FILE } from "../storage/data-directory.ts";
import type { Disk } from "../storage/index.ts";
import { MANIFEST_FILE } from "./manifest.ts";

/** What a crash can leave before the first manifest, and what systems put into empty folders. */
const HARMLESS = [LOCK_FILE, `${MANIFEST_FILE}.draft`, "lost+found", ".DS_Store"];

/** Makes the folder if need be, and gives what unlocks it. The lock dies with the process. */
export async function lockArchive(disk: Disk, folder: string, waitMs: number): Promise<() => void> {
  try {
    await disk.makeFolder(folder);
    const names = await disk.list(folder);
    if (!names.includes(MANIFEST_FILE) && names.some((name) => !HARMLESS.includes(name)))
      throw new Error(`it has other files and no ${MANIFEST_FILE}. A new archive needs an empty folder`);
    return await lock(folder, waitMs);
  } catch (error) {
    throw new UsageError(`Can't use the archive ${folder}: ${messageOf(error)}`);
  }
}
