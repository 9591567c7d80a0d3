import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { messageOf, systemCodeOf, UsageError } from "../errors.ts";
import { REAL_DISK } from "./disk.ts";
import { replaceFile } from "./saved-file.ts";
import { checkVersion, DamageError, StorageError } from "./storage-error.ts";

const VERSION = 1;
export const FORMAT_FILE = "millrace.json";
/** The format of the folder that a partitioned job's instances share. */
export const PARTITIONED_FORMAT = "millrace partitioned job";
/** Never open or copy this file: closing it would give up the process's lock. */
export const LOCK_FILE = "millrace.lock";
const RETRY_MS = 50;

/** A job's data directory, held by this process alone until it is released or the process ends. */
export interface DataDirectory {
  readonly path: string;
  release(): void;
}

/** Makes the directory if need be. Waits up to `waitMs` for another holder to go, and then throws a UsageError. */
export async function openDataDirectory(folder: string, { waitMs = 0 } = {}): Promise<DataDirectory> {
  const path = resolve(folder);
  let release: (() => void) | undefined;
  try {
    await REAL_DISK.makeFolder(path);
    release = await lock(path, waitMs);
    await checkFormat(join(path, FORMAT_FILE));
    return { path, release };
  } catch (error) {
    release?.();
    if (error instanceof StorageError) throw error;
    throw new UsageError(`Can't use the data directory ${path}: ${messageOf(error)}`);
  }
}

/** SQLite has the one portable lock that the system frees when its holder is killed. */
export async function lock(path: string, waitMs: number): Promise<() => void> {
  const { default: Sqlite } = await import("libsql");
  for (let waitedMs = 0; ; waitedMs += RETRY_MS) {
    const database = new Sqlite(join(path, LOCK_FILE), { timeout: 0 });
    const release = (): void => void (database.open && database.close());
    try {
      database.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
      return release;
    } catch (error) {
      release();
      if (systemCodeOf(error) !== "SQLITE_BUSY") throw error;
      if (waitedMs >= waitMs) throw new Error("another job is using it. Stop that one first", { cause: error });
    }
    await setTimeout(RETRY_MS);
  }
}

async function checkFormat(path: string): Promise<void> {
  let text: string;
  try {
    text = await readFile(path, "utf8");
  } catch (error) {
    if (systemCodeOf(error) !== "ENOENT") throw error;
    const bytes = Buffer.from(`${JSON.stringify({ format: "millrace job", version: VERSION })}\n`);
    return replaceFile(REAL_DISK, path, (file) => file.write([bytes], 0));
  }
  let format: unknown, version: unknown;
  try {
    ({ format, version } = JSON.parse(text) as { format?: unknown; version?: unknown });
  } catch {
    throw new DamageError(path, "it isn't JSON");
  }
  if (format === PARTITIONED_FORMAT) throw new Error("it holds the state of instances. Use millrace instance");
  if (typeof version !== "number") throw new DamageError(path, "it names no format version");
  checkVersion(path, version, VERSION);
}
