import { closeSync, fstatSync, openSync, read } from "node:fs";
import { mkdtemp, readdir, rename, rm, rmdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import { messageOf, systemCodeOf, UsageError } from "../../errors.ts";
import { REAL_DISK, replaceFile, StorageError, storageFailure } from "../../storage/index.ts";

const COPY_BYTES = 2 ** 20;

/** The first bytes of an open file. Its name is relative, with `/` between folders. */
export interface PinnedFile {
  readonly name: string;
  readonly handle: number;
  readonly sizeBytes: number;
}

export interface CopiedFile {
  readonly name: string;
  readonly sizeBytes: number;
  readonly crc32: number;
}

export async function copyInto(folder: string, { name, handle, sizeBytes }: PinnedFile): Promise<CopiedFile> {
  const path = join(folder, name);
  await REAL_DISK.makeFolder(dirname(path));
  const buffer = Buffer.allocUnsafe(Math.min(COPY_BYTES, sizeBytes));
  return replaceFile(REAL_DISK, path, async (file) => {
    let checksum = 0;
    for (let at = 0; at < sizeBytes;) {
      const { bytesRead } = await promisify(read)(handle, buffer, 0, Math.min(buffer.length, sizeBytes - at), at);
      if (bytesRead === 0) throw new StorageError(`${name} was cut short while it was being copied. Try again`);
      checksum = crc32(buffer.subarray(0, bytesRead), checksum);
      await file.write([buffer.subarray(0, bytesRead)], at);
      at += bytesRead;
    }
    return { name, sizeBytes, crc32: checksum };
  });
}

export async function copyWhole(from: string, name: string, to: string): Promise<CopiedFile> {
  const handle = openSync(join(from, name), "r");
  return copyInto(to, { name, handle, sizeBytes: fstatSync(handle).size }).finally(() => closeSync(handle));
}

/** The folder appears whole or not at all, and never takes the place of anything. */
export async function fillNewFolder(folder: string, fill: (draft: string) => Promise<void>): Promise<void> {
  const path = resolve(folder);
  const held = await readdir(path).catch((error: unknown) => {
    if (systemCodeOf(error) === "ENOENT") return null;
    throw new UsageError(`Can't use ${folder}: ${messageOf(error)}`);
  });
  if (held?.length) throw new UsageError(`${folder} isn't empty. Name a new folder`);
  let draft: string | undefined;
  try {
    await REAL_DISK.makeFolder(dirname(path));
    await fill((draft = await mkdtemp(`${path}.draft-`)));
    if (held) await rmdir(path);
    await rename(draft, path);
    await REAL_DISK.syncFolder(dirname(path));
  } catch (error) {
    if (draft) await rm(draft, { recursive: true, force: true });
    throw storageFailure("write", path, error);
  }
}
