/**
 * A log is a folder of segments, each named by the number of its first entry. A frame is one group commit.
 *
 *     segment: "MRLG" | version | salt | CRC-32 of these | frame…
 *     frame:   "MRFR" | first entry's number (8) | entries | body's size | body's CRC-32 | CRC-32 of these | body
 *     body:    (size | saved value)…
 *
 * Numbers have 32 bits unless marked. A frame is written only when all before it are synced, so a crash can tear the
 * last frame alone, and a bad frame with a good one after it is damage. The checksum of a frame's header starts from the
 * segment's random salt, so that users' data can't pass for a frame.
 */
import { randomInt } from "node:crypto";
import { crc32 } from "node:zlib";
import { sizeOfParts } from "./encode-saved.ts";
import { checkVersion, DamageError } from "./storage-error.ts";

const VERSION = 1;
export const SEGMENT_HEADER_BYTES = 16;
export const FRAME_HEADER_BYTES = 28;
export const FRAME_MAGIC = "MRFR";
/** Smaller parts are joined: a copy costs less than a checksum call for each. */
const JOINED_BELOW_BYTES = 2048;

export interface FrameHeader {
  readonly first: number;
  readonly count: number;
  readonly bodyBytes: number;
  readonly bodyChecksum: number;
}

export function segmentName(first: number): string {
  return `${String(first).padStart(16, "0")}.log`;
}

export function firstOfSegment(name: string): number | null {
  return /^\d{16}\.log$/.test(name) ? parseInt(name, 10) : null;
}

export function newSegmentHeader(): { bytes: Buffer; salt: number } {
  const [bytes, salt] = [Buffer.alloc(SEGMENT_HEADER_BYTES), randomInt(2 ** 32)];
  bytes.write("MRLG");
  bytes.writeUInt32LE(VERSION, 4);
  bytes.writeUInt32LE(salt, 8);
  bytes.writeUInt32LE(crc32(bytes.subarray(0, 12)), 12);
  return { bytes, salt };
}

export function saltOfSegment(path: string, header: Buffer): number {
  if (header.length < SEGMENT_HEADER_BYTES || crc32(header.subarray(0, 12)) !== header.readUInt32LE(12)) {
    throw new DamageError(path, "its header is wrong");
  }
  checkVersion(path, header.readUInt32LE(4), VERSION);
  return header.readUInt32LE(8);
}

/** Each entry is the parts of one saved value. */
export function encodeFrame(salt: number, first: number, entries: readonly (readonly Uint8Array[])[]): Uint8Array[] {
  const body = joinSmall(
    entries.flatMap((parts) => {
      const size = Buffer.allocUnsafe(4);
      size.writeUInt32LE(sizeOfParts(parts));
      return [size, ...parts];
    }),
  );
  const header = Buffer.allocUnsafe(FRAME_HEADER_BYTES);
  header.write(FRAME_MAGIC);
  header.writeDoubleLE(first, 4);
  header.writeUInt32LE(entries.length, 12);
  header.writeUInt32LE(sizeOfParts(body), 16);
  header.writeUInt32LE(
    body.reduce((checksum, part) => crc32(part, checksum), 0),
    20,
  );
  header.writeUInt32LE(crc32(header.subarray(0, 24), salt), 24);
  return [header, ...body];
}

/** Null unless a whole header starts these bytes. */
export function decodeFrameHeader(salt: number, bytes: Buffer): FrameHeader | null {
  if (bytes.length < FRAME_HEADER_BYTES || crc32(bytes.subarray(0, 24), salt) !== bytes.readUInt32LE(24)) return null;
  const [count, bodyBytes, bodyChecksum] = [12, 16, 20].map((at) => bytes.readUInt32LE(at));
  return { first: bytes.readDoubleLE(4), count, bodyBytes, bodyChecksum };
}

/** The entries' bytes, or null if the body doesn't match its header. */
export function decodeFrameBody({ count, bodyBytes, bodyChecksum }: FrameHeader, body: Buffer): Buffer[] | null {
  if (body.length < bodyBytes || (bodyBytes > 0 && crc32(body) !== bodyChecksum)) return null;
  let at = 0;
  return Array.from({ length: count }, () => body.subarray(at + 4, (at += 4 + body.readUInt32LE(at))));
}

function joinSmall(parts: readonly Uint8Array[]): Uint8Array[] {
  const joined: Uint8Array[] = [];
  let from = 0;
  for (let at = 0; at <= parts.length; at++) {
    if (at < parts.length && parts[at].length < JOINED_BELOW_BYTES) continue;
    if (at > from) joined.push(Buffer.concat(parts.slice(from, at)));
    if (at < parts.length) joined.push(parts[at]);
    from = at + 1;
  }
  return joined;
}
