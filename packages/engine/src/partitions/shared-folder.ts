import { randomUUID } from "node:crypto";
import { link, readFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { JobDescription } from "@millrace/shared";
import { systemCodeOf, UsageError } from "../errors.ts";
import { PARTITIONED_FORMAT } from "../storage/data-directory.ts";
import { DamageError, FORMAT_FILE, REAL_DISK, replaceFile, storageFailure } from "../storage/index.ts";
import { checkVersion } from "../storage/storage-error.ts";

const VERSION = 1;

/** What all instances of a job must agree on. Stored, in the shared folder and at the broker. */
export interface Layout {
  readonly job: string;
  readonly partitions: number;
  /** Each stream's partition column. */
  readonly keys: readonly (readonly [stream: string, column: string])[];
  /** Made with the shared folder. It tells an instance that has been given another one. */
  readonly folderId: string;
}

/** Makes the folder if it is new, and refuses a job that is partitioned otherwise than its state. */
export async function openSharedFolder(dataDir: string, job: JobDescription): Promise<Layout> {
  const { name, partitions = 1, streams } = job;
  const keys = streams.flatMap(({ name, partitionBy }) => (partitionBy ? [[name, partitionBy] as const] : []));
  const own = { job: name, partitions, keys, folderId: randomUUID() };
  const stored = (await readLayout(dataDir)) ?? (await createLayout(dataDir, own));
  const layout = { ...own, folderId: stored.folderId };
  const difference = differenceOf(layout, stored);
  if (difference) throw new UsageError(`The state in ${dataDir} is partitioned otherwise: ${difference}`);
  return layout;
}

/** Why an instance can't work beside those that have the other layout, or null. Streams may come and go. */
export function differenceOf(own: Layout, other: Layout): string | null {
  if (own.partitions !== other.partitions)
    return `its number of partitions is ${other.partitions}, and that of this instance's job is ${own.partitions}`;
  for (const [stream, column] of other.keys) {
    const [, ownColumn = column] = own.keys.find(([name]) => name === stream) ?? [];
    if (ownColumn !== column)
      return `it partitions "${stream}" by "${column}", and this instance's job does so by "${ownColumn}"`;
  }
  if (own.folderId === other.folderId) return null;
  return "its state is in another folder than this instance's --data-dir. All instances must share one. To start afresh, name a new --group";
}

/** Null if the folder is new. */
export async function readLayout(dataDir: string): Promise<Layout | null> {
  const path = join(dataDir, FORMAT_FILE);
  let stored: (Layout & { format: unknown; version: number }) | null;
  try {
    stored = JSON.parse(await readFile(path, "utf8")) as typeof stored;
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return null;
    throw error instanceof SyntaxError ? new DamageError(path, "it isn't JSON") : storageFailure("read", path, error);
  }
  if (stored?.format !== PARTITIONED_FORMAT)
    throw new UsageError(`${dataDir} holds the state of a single run, and instances need a folder of their own`);
  checkVersion(path, stored.version, VERSION);
  return stored;
}

/** Instances may start together. A link, unlike a rename, lets only the first win. */
async function createLayout(dataDir: string, layout: Layout): Promise<Layout> {
  const path = resolve(dataDir, FORMAT_FILE);
  const draft = `${path}.${layout.folderId}`;
  const text = `${JSON.stringify({ format: PARTITIONED_FORMAT, version: VERSION, ...layout })}\n`;
  try {
    await REAL_DISK.makeFolder(dataDir);
    await replaceFile(REAL_DISK, draft, (file) => file.write([Buffer.from(text)], 0));
    await link(draft, path).finally(() => rm(draft));
    await REAL_DISK.syncFolder(dataDir);
    return layout;
  } catch (error) {
    const winner = systemCodeOf(error) === "EEXIST" && (await readLayout(dataDir));
    if (winner) return winner;
    throw storageFailure("write", path, error);
  }
}
