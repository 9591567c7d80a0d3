import { createHash } from "node:crypto";
import type { FileHandle } from "node:fs/promises";

const SAMPLE_BYTES = 1024;

export async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** A file's first bytes, and those just before some offset. */
interface Samples {
  readonly head: Buffer;
  readonly tail: Buffer;
}

export async function samplesOf(file: FileHandle, offset: number): Promise<Samples> {
  const length = Math.min(offset, SAMPLE_BYTES);
  const [head, tail] = await Promise.all([readAt(file, 0, length), readAt(file, offset - length, length)]);
  return { head, tail };
}

/** The samples for an offset that lies these bytes further on. */
export function extended({ head, tail }: Samples, bytes: Buffer): Samples {
  return {
    head: Buffer.concat([head, bytes.subarray(0, SAMPLE_BYTES - head.length)]),
    tail: Buffer.concat([tail, bytes.subarray(-SAMPLE_BYTES)]).subarray(-SAMPLE_BYTES),
  };
}

/** Tells a file by its content, since a copy has another inode and an inode may be used again. Stored. */
export function fingerprintOf({ head, tail }: Samples): string {
  return createHash("sha256").update(head).update(tail).digest("base64url").slice(0, 22);
}
