import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError, messageOf, systemCodeOf } from "../../errors.ts";
import { asBuffer } from "./ascii.ts";

type Bytes = AsyncIterable<Uint8Array>;

/** No input with a record in it is shorter, so waiting for this much holds nothing back. */
const SIGNATURE_BYTES = 3;
const GUNZIP_CHUNK_BYTES = 256 * 1024;
// Formats by their first bytes, in hexadecimal.
const GZIP = /^1f8b/;
const UTF_16LE = /^(fffe|..00)/;
const UTF_16BE = /^(feff|00)/;
const UNREADABLE: readonly (readonly [string, string])[] = [
  ["504b03", "a ZIP archive or an Excel workbook"],
  ["d0cf11", "an Excel workbook"],
  ["28b52f", "compressed with Zstandard"],
  ["fd377a", "compressed with xz"],
  ["fffe00", "UTF-32 text"],
  ["0000", "binary data"],
];

/** The input without its gzip compression and byte order mark, and as UTF-8 if it was UTF-16. */
export async function* plainBytes(source: Bytes, label: string): AsyncGenerator<Uint8Array> {
  yield* bySignature(source, (signature, bytes) =>
    GZIP.test(signature)
      ? bySignature(gunzip(bytes, label), (inner, unzipped) => asUtf8(inner, unzipped, label))
      : asUtf8(signature, bytes, label),
  );
}

/** Whether an input that starts with these bytes can be read from the middle. */
export function isSeekable(start: Buffer): boolean {
  const signature = start.toString("hex", 0, SIGNATURE_BYTES);
  return ![GZIP, UTF_16LE, UTF_16BE].some((format) => format.test(signature));
}

/** Looks at the first bytes, and hands them and the whole input to `convert`. */
async function* bySignature(source: Bytes, convert: (hex: string, bytes: Bytes) => Bytes): AsyncGenerator<Uint8Array> {
  const iterator = source[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  let ended = false;
  let waiting = false;
  async function* whole(): AsyncGenerator<Uint8Array> {
    yield head;
    while (!ended) {
      waiting = true;
      const next = await iterator.next();
      waiting = false;
      if (next.done) ended = true;
      else yield next.value;
    }
  }
  try {
    while (!ended && head.length < SIGNATURE_BYTES) {
      const next = await iterator.next();
      if (next.done) ended = true;
      else head = Buffer.concat([head, next.value]);
    }
    yield* convert(head.toString("hex", 0, SIGNATURE_BYTES), whole());
  } finally {
    // Gunzip reads ahead, and a silent source doesn't answer `return` while a read is pending.
    if (waiting) iterator.return?.().catch(() => {});
    else if (!ended) await iterator.return?.();
  }
}

async function* gunzip(bytes: Bytes, label: string): AsyncGenerator<Uint8Array> {
  // Gunzip reads ahead, and a source may overwrite a piece once the next is asked for.
  const source = Readable.from(copies(bytes), { highWaterMark: 1 });
  try {
    // The callback has nothing to do: an error also ends the iteration.
    yield* pipeline(source, createGunzip({ chunkSize: GUNZIP_CHUNK_BYTES }), () => {});
  } catch (error) {
    if (!systemCodeOf(error)?.startsWith("Z_")) throw error;
    throw new InputError(`${label}: the gzip data is damaged or cut short (${messageOf(error)})`);
  }
}

async function* copies(bytes: Bytes): AsyncGenerator<Uint8Array> {
  for await (const chunk of bytes) yield Buffer.from(chunk);
}

function asUtf8(signature: string, bytes: Bytes, label: string): Bytes {
  const unreadable = UNREADABLE.find(([start]) => signature.startsWith(start));
  if (unreadable) {
    throw new InputError(`${label} is ${unreadable[1]}. Save it as CSV, TSV or JSON in UTF-8, plain or gzipped.`);
  }
  if (UTF_16LE.test(signature)) return transcode(bytes, "utf-16le");
  if (UTF_16BE.test(signature)) return transcode(bytes, "utf-16be");
  return signature === "efbbbf" ? withoutMark(bytes) : bytes;
}

async function* transcode(bytes: Bytes, encoding: string): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of bytes) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

async function* withoutMark(bytes: Bytes): AsyncGenerator<Uint8Array> {
  let skip = 3;
  for await (const chunk of bytes) {
    yield asBuffer(chunk).subarray(skip);
    skip = 0;
  }
}
