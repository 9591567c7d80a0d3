/**
 * A backup is a data directory as a crash at one instant would have left it, with a list of its files and their
 * checksums. A job only appends to its files or replaces them whole, so open handles and sizes pin that instant down,
 * and the job needn't wait while they are copied.
 */
import { closeSync, existsSync, fstatSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { systemCodeOf, UsageError } from "../../errors.ts";
import {
  DamageError,
  FORMAT_FILE,
  LOCK_FILE,
  openDataDirectory,
  REAL_DISK,
  replaceFile,
  storageFailure,
} from "../../storage/index.ts";
import type { Disk } from "../../storage/index.ts";
import { checkVersion, StorageError } from "../../storage/storage-error.ts";
import { copyInto, copyWhole, fillNewFolder, type CopiedFile, type PinnedFile } from "./copy-files.ts";
import type { BackupHook } from "./durability.ts";
import { LOG_FOLDER } from "./logged-channels.ts";
import { SNAPSHOTS_FOLDER } from "./snapshots.ts";

const VERSION = 1;
const LIST_FILE = "backup.json";
const RESTORED_FILE = "restored";
/** These two are changed in place. The first only matters to the process that wrote it. */
export const RUNNING_FILE = "running";
export const DATABASE_FOLDER = "database";
const LEFT_OUT = [LIST_FILE, RESTORED_FILE, RUNNING_FILE];
const ATTEMPTS = 100;

/** Copies a data directory into a new or empty folder. Its job may be running, unless it has an embedded database. */
export async function backupDataDirectory(dataDir: string, folder: string): Promise<void> {
  if (!existsSync(join(dataDir, FORMAT_FILE)) || !existsSync(join(dataDir, SNAPSHOTS_FOLDER)))
    throw new UsageError(`${dataDir} is no job's data directory`);
  if (!existsSync(join(dataDir, DATABASE_FOLDER))) return backUp(dataDir, folder, null);
  const directory = await openDataDirectory(dataDir).catch((error: unknown) => {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`${error.message}: its embedded database can't be copied from outside while it runs`);
  });
  await backUp(dataDir, folder, null).finally(() => directory.release());
}

/** The hooks of a running job copy its database. */
export async function backUp(dataDir: string, folder: string, hooks: readonly BackupHook[] | null): Promise<void> {
  if (`${resolve(folder)}${sep}`.startsWith(`${resolve(dataDir)}${sep}`))
    throw new UsageError("A backup can't lie inside the data directory");
  await fillNewFolder(folder, async (draft) => {
    const files = new Map<string, CopiedFile>();
    const copy = async (): Promise<void> => {
      const pinned = pinFiles(dataDir, hooks === null);
      try {
        for (const file of pinned) files.set(file.name, await copyInto(draft, file));
      } finally {
        for (const { handle } of pinned) closeSync(handle);
      }
    };
    await (hooks ?? []).reduce<() => Promise<void>>((inner, hook) => () => hook(draft, inner), copy)();
    // Copying what the hooks wrote onto itself syncs it, and gives its checksum.
    for (const name of listFiles(draft, true))
      if (!files.has(name)) files.set(name, await copyWhole(draft, name, draft));
    await writeText(join(draft, RESTORED_FILE), "");
    const list = { format: "millrace backup", version: VERSION, madeAt: new Date(), files: [...files.values()] };
    await writeText(join(draft, LIST_FILE), `${JSON.stringify(list, null, 2)}\n`);
  });
}

/** Makes a new data directory that is what a crash at one instant would have left of the other. It takes no lock. */
export async function copyAsCrashed(dataDir: string, folder: string): Promise<void> {
  await fillNewFolder(folder, async (draft) => {
    if (await isMarkedRestored(REAL_DISK, dataDir)) await writeText(join(draft, RESTORED_FILE), "");
    const pinned = pinFiles(dataDir, false);
    try {
      for (const file of pinned) await copyInto(draft, file);
    } finally {
      for (const { handle } of pinned) closeSync(handle);
    }
  });
}

/** Checks a backup, and makes a new data directory of it. */
export async function restoreBackup(folder: string, dataDir: string): Promise<void> {
  const files = readList(folder);
  await fillNewFolder(dataDir, async (draft) => {
    for (const { name, sizeBytes, crc32 } of files) {
      const path = join(folder, name);
      if (!existsSync(path)) throw new DamageError(folder, `it lacks ${name}`);
      const copied = await copyWhole(folder, name, draft);
      if (copied.sizeBytes !== sizeBytes || copied.crc32 !== crc32)
        throw new DamageError(path, "its checksum doesn't match");
    }
    await writeText(join(draft, RESTORED_FILE), "");
  });
}

export async function isMarkedRestored(disk: Disk, dataDir: string): Promise<boolean> {
  try {
    return (await disk.list(dataDir)).includes(RESTORED_FILE);
  } catch (error) {
    throw storageFailure("read", dataDir, error);
  }
}

export async function unmarkRestored(disk: Disk, dataDir: string): Promise<void> {
  await disk.remove(join(dataDir, RESTORED_FILE)).catch((error: unknown) => {
    throw storageFailure("write", dataDir, error);
  });
}

/** The log is measured last, so that it holds the causes of all the rest. */
function pinFiles(dataDir: string, withDatabase: boolean): PinnedFile[] {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const opened: Omit<PinnedFile, "sizeBytes">[] = [];
    try {
      const names = listFiles(dataDir, withDatabase);
      for (const name of names) opened.push({ name, handle: openSync(join(dataDir, name), "r") });
      const pinned = opened.map((file) => ({ ...file, sizeBytes: fstatSync(file.handle).size }));
      if (listFiles(dataDir, withDatabase).join() === names.join()) {
        opened.length = 0;
        return pinned;
      }
    } catch (error) {
      if (systemCodeOf(error) !== "ENOENT") throw storageFailure("read", dataDir, error);
    } finally {
      for (const { handle } of opened) closeSync(handle);
    }
  }
  throw new StorageError(`The files in ${dataDir} come and go too fast to be copied. Pause the job, and try again`);
}

function listFiles(dataDir: string, withDatabase: boolean): string[] {
  const names = readdirSync(dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith(".draft"))
    .map(({ parentPath, name }) => relative(dataDir, join(parentPath, name)).replaceAll(sep, "/"))
    .filter((name) => !name.startsWith(LOCK_FILE) && !LEFT_OUT.includes(name))
    .filter((name) => withDatabase || !name.startsWith(`${DATABASE_FOLDER}/`))
    .sort();
  const isLog = (name: string): boolean => name.startsWith(`${LOG_FOLDER}/`);
  return [...names.filter((name) => !isLog(name)), ...names.filter(isLog)];
}

function readList(folder: string): CopiedFile[] {
  const path = join(folder, LIST_FILE);
  if (!existsSync(path)) throw new UsageError(`${folder} is no backup: it has no ${LIST_FILE}`);
  let list: { version?: unknown; files?: CopiedFile[] } | null;
  try {
    list = JSON.parse(readFileSync(path, "utf8")) as typeof list;
  } catch (error) {
    throw error instanceof SyntaxError ? new DamageError(path, "it isn't JSON") : storageFailure("read", path, error);
  }
  if (typeof list?.version !== "number") throw new DamageError(path, "it names no format version");
  checkVersion(path, list.version, VERSION);
  const staysInside = (file: CopiedFile | null): boolean =>
    typeof file?.name === "string" && !file.name.split(/[/\\]/).includes("..");
  if (!Array.isArray(list.files) || !list.files.every(staysInside))
    throw new DamageError(path, "its list of files is wrong");
  return list.files;
}

function writeText(path: string, text: string): Promise<void> {
  return replaceFile(REAL_DISK, path, (file) =>
    file.write(
      [Buffer.from(text)].filter(({ length }) => length > 0),
      0,
    ),
  );
}
