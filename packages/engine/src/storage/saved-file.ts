/**
 * A file that holds one value, and is replaced whole or not at all.
 *
 *     "MRSF" | version | block…          block: length | CRC-32 | bytes
 *
 * Numbers have 32 bits. Each checksum goes on from the one before, so blocks can't swap places. The first block is the
 * file's kind, the following ones are the value, and an empty one ends the file.
 */
import { dirname } from "node:path";
import { crc32 } from "node:zlib";
import { systemCodeOf } from "../errors.ts";
import { decodeSaved } from "./decode-saved.ts";
import { withFile, type Disk, type DiskFile } from "./disk.ts";
import { encodeSaved, sizeOfParts } from "./encode-saved.ts";
import type { Saved } from "./saved.ts";
import { checkVersion, DamageError, storageFailure } from "./storage-error.ts";

const MAGIC = Buffer.from("MRSF").readUInt32LE();
const VERSION = 1;
const PAIR_BYTES = 8;
/** Checksumming this much takes about a millisecond, and then the job has its turn. */
const WRITE_BYTES = 2 * 2 ** 20;

/** Resolves with the file's size once it is durable. The value mustn't change until then. */
export async function writeSavedFile(disk: Disk, path: string, kind: string, value: Saved): Promise<number> {
  const blocks = [Buffer.from(kind), ...encodeSaved(value), Buffer.alloc(0)];
  return replaceFile(disk, path, async (file) => {
    let waiting: Uint8Array[] = [pair(MAGIC, VERSION)];
    let [written, size, checksum] = [0, PAIR_BYTES, crc32(waiting[0])];
    for (const block of blocks) {
      if (block.length > 0) checksum = crc32(block, checksum);
      waiting.push(pair(block.length, checksum), block);
      size += PAIR_BYTES + block.length;
      if (size - written < WRITE_BYTES && block.length > 0) continue;
      await file.write(waiting, written);
      written += sizeOfParts(waiting);
      waiting = [];
    }
    return size;
  });
}

/** Gives undefined if there is no such file. Throws a DamageError if it isn't whole. */
export async function readSavedFile(disk: Disk, path: string, kind: string): Promise<Saved> {
  try {
    const [foundKind, ...parts] = await withFile(disk, path, "read", (file) => readBlocks(file, path));
    if (foundKind.toString() !== kind) throw new DamageError(path, `it holds no ${kind}`);
    return decodeSaved(parts);
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return undefined;
    throw storageFailure("read", path, error);
  }
}

/** Writes beside the file and then takes its place, so that a crash leaves the old one or the new one. */
export async function replaceFile<Result>(
  disk: Disk,
  path: string,
  fill: (file: DiskFile) => Promise<Result>,
): Promise<Result> {
  const draft = `${path}.draft`;
  try {
    const result = await withFile(disk, draft, "write", async (file) => {
      await file.truncate(0);
      const filled = await fill(file);
      await file.sync();
      return filled;
    });
    await disk.rename(draft, path);
    await disk.syncFolder(dirname(path));
    return result;
  } catch (error) {
    await disk.remove(draft).catch(() => undefined);
    throw storageFailure("write", path, error);
  }
}

async function readBlocks(file: DiskFile, path: string): Promise<Buffer[]> {
  const size = await file.size();
  const head = await file.read(0, 2 * PAIR_BYTES);
  if (head.length < 2 * PAIR_BYTES || head.readUInt32LE() !== MAGIC) throw new DamageError(path, "its header is wrong");
  const blocks: Buffer[] = [];
  let checksum = crc32(head.subarray(0, PAIR_BYTES));
  for (let at = 2 * PAIR_BYTES, next = head.subarray(PAIR_BYTES); ;) {
    const length = next.readUInt32LE();
    if (length === 0 && blocks.length > 0 && at === size && next.readUInt32LE(4) === checksum) return blocks;
    if (length === 0 || at + length + PAIR_BYTES > size) throw new DamageError(path, `it breaks off at byte ${at}`);
    const bytes = await file.read(at, length + PAIR_BYTES);
    blocks.push(bytes.subarray(0, length));
    checksum = crc32(bytes.subarray(0, length), checksum);
    if (checksum !== next.readUInt32LE(4)) throw new DamageError(path, `the checksum at byte ${at} doesn't match`);
    // The first checksum covers the version, which tells a newer file from a damaged one.
    if (blocks.length === 1) checkVersion(path, head.readUInt32LE(4), VERSION);
    next = bytes.subarray(length);
    at += bytes.length;
  }
}

function pair(first: number, second: number): Buffer {
  const bytes = Buffer.allocUnsafe(PAIR_BYTES);
  bytes.writeUInt32LE(second, bytes.writeUInt32LE(first));
  return bytes;
}
