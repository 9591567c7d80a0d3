import { constants, mkdir, open, readdir, rename, rm, type FileHandle } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { systemCodeOf } from "../errors.ts";

export interface DiskFile {
  size(): Promise<number>;
  /** Gives fewer bytes only at the end of the file. */
  read(position: number, length: number): Promise<Buffer>;
  /** Writes all of the parts, end to end. */
  write(parts: readonly Uint8Array[], position: number): Promise<void>;
  truncate(size: number): Promise<void>;
  /** Once this resolves, a power cut can't undo earlier writes. After a failure, nothing is known of them. */
  sync(): Promise<void>;
  close(): Promise<void>;
}

/** `write` and `write-through` create the file if need be, and keep what it holds. With the latter each write syncs. */
export type OpenMode = "read" | "write" | "write-through";

/** All that durable storage asks of a file system, so that tests can give it one that fails. */
export interface Disk {
  open(path: string, mode: OpenMode): Promise<DiskFile>;
  /** A folder that isn't there is empty. */
  list(folder: string): Promise<string[]>;
  /** Makes its parents too, durably. */
  makeFolder(folder: string): Promise<void>;
  /** Makes the creation, renaming and removal of the folder's files durable. */
  syncFolder(folder: string): Promise<void>;
  rename(from: string, to: string): Promise<void>;
  /** Removes a file or a whole folder, if it is there. */
  remove(path: string): Promise<void>;
}

/** One call that writes and syncs saves a turn of a busy event loop. Elsewhere the flag doesn't reach the medium. */
const HAS_SYNCED_WRITES = process.platform === "linux";
/** Events can be private, so only their owner reads them. */
const FILE_MODE = 0o600;

export const REAL_DISK: Disk = {
  async open(path, mode) {
    const isThrough = mode === "write-through";
    const writeFlags = constants.O_RDWR | constants.O_CREAT | (isThrough && HAS_SYNCED_WRITES ? constants.O_DSYNC : 0);
    const handle = await open(path, mode === "read" ? constants.O_RDONLY : writeFlags, FILE_MODE);
    return realFile(handle, isThrough && !HAS_SYNCED_WRITES);
  },
  async list(folder) {
    try {
      return await readdir(folder);
    } catch (error) {
      if (systemCodeOf(error) === "ENOENT") return [];
      throw error;
    }
  },
  async makeFolder(folder) {
    const outermost = await mkdir(resolve(folder), { recursive: true });
    if (outermost === undefined) return;
    for (let made = resolve(folder); made.length >= outermost.length; made = dirname(made)) {
      await REAL_DISK.syncFolder(dirname(made));
    }
  },
  async syncFolder(folder) {
    // Windows can't open a folder, and journals its entries by itself.
    if (process.platform === "win32") return;
    const handle = await open(folder, "r");
    await handle.sync().finally(() => handle.close());
  },
  rename,
  remove: (path) => rm(path, { force: true, recursive: true }),
};

function realFile(handle: FileHandle, syncsEachWrite: boolean): DiskFile {
  return {
    size: async () => (await handle.stat()).size,
    async read(position, length) {
      const bytes = Buffer.allocUnsafeSlow(length);
      let filled = 0;
      while (filled < length) {
        const { bytesRead } = await handle.read(bytes, filled, length - filled, position + filled);
        if (bytesRead === 0) break;
        filled += bytesRead;
      }
      return bytes.subarray(0, filled);
    },
    async write(parts, position) {
      for (let left = [...parts], at = position; left.length > 0;) {
        const { bytesWritten } = await handle.writev(left, at);
        left = after(left, bytesWritten);
        at += bytesWritten;
      }
      if (syncsEachWrite) await handle.datasync();
    },
    truncate: (size) => handle.truncate(size),
    sync: () => handle.datasync(),
    close: () => handle.close(),
  };
}

function after(parts: readonly Uint8Array[], count: number): Uint8Array[] {
  let skipped = 0;
  for (const [index, part] of parts.entries()) {
    if (skipped + part.length > count) return [part.subarray(count - skipped), ...parts.slice(index + 1)];
    skipped += part.length;
  }
  return [];
}

/** Closes the file whatever `work` does. */
export async function withFile<Result>(
  disk: Disk,
  path: string,
  mode: OpenMode,
  work: (file: DiskFile) => Promise<Result>,
): Promise<Result> {
  const file = await disk.open(path, mode);
  try {
    return await work(file);
  } finally {
    await file.close();
  }
}
