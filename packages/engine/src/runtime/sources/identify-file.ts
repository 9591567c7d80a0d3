import { open } from "node:fs/promises";
import { crc32 } from "node:zlib";
import { typeName } from "../../columns/field.ts";
import { messageOf, UsageError } from "../../errors.ts";
import type { ReadRequest } from "../../formats/index.ts";
import type { Identity } from "./feeds/feed.ts";

const READ_BYTES = 2 ** 20;

/** A file is known by its bytes, so it may be moved or copied between runs, but not edited. */
export async function identifyFile(path: string, request: ReadRequest): Promise<Identity> {
  const { label } = request;
  let [sizeBytes, checksum] = [0, 0];
  try {
    const file = await open(path);
    try {
      const buffer = Buffer.allocUnsafe(READ_BYTES);
      for (let length; (length = (await file.read(buffer, 0, READ_BYTES, null)).bytesRead) > 0; sizeBytes += length)
        checksum = crc32(buffer.subarray(0, length), checksum);
    } finally {
      await file.close();
    }
  } catch (error) {
    throw new UsageError(`Can't read ${label}: ${messageOf(error)}`);
  }
  return { identity: `${sizeBytes} bytes, CRC-32 ${checksum.toString(16)}`, reading: readingOf(request) };
}

export function readingOf({ fields, timeField, options }: ReadRequest): string {
  const columns = fields.map(({ name, type }) => [name, typeName(type), type.defaultValue !== undefined]);
  const given = Object.entries(options ?? {}).filter(
    ([name, value]) => value !== undefined && name !== "sortMemoryBytes",
  );
  return JSON.stringify({ columns, timeField, options: Object.fromEntries(given.sort()) });
}
