/* Stored state and other people's producers depend on these numbers, so they can never change. */

const SEED = 0x9747b28c;
const MIXER = 0x5bd1e995;

const encoder = new TextEncoder();
const shortKey = new Uint8Array(256);

/**
 * The partition, from 0 to `count − 1`, of a value in a `partitionBy` column. A number counts as its decimal digits, so
 * `7`, `7n` and `"7"` agree. It is the partition that Kafka's default partitioner gives a message with that text as its
 * key (murmur2 of its UTF-8 bytes), and is the same in every release.
 *
 * @example
 * partitionOf("alice", 8);
 */
export function partitionOf(value: string | number | bigint, count: number): number {
  if (typeof value !== "string" && typeof value !== "bigint" && !Number.isSafeInteger(value)) {
    const given = typeof value === "number" || value === null ? String(value) : typeof value;
    throw new TypeError(`partitionOf takes text, a whole number or a bigint, not ${given}`);
  }
  if (!Number.isSafeInteger(count) || count < 1)
    throw new RangeError("The count of partitions must be a whole number, at least 1");
  const text = String(value);
  // A UTF-16 code unit takes at most three bytes.
  const bytes = 3 * text.length <= shortKey.length ? shortKey : new Uint8Array(3 * text.length);
  return (murmur2(bytes, encode(text, bytes)) & 0x7fffffff) % count;
}

/** Returns the count of bytes. For short ASCII, a loop spares the call into the encoder. */
function encode(text: string, bytes: Uint8Array): number {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) return encoder.encodeInto(text, bytes).written;
    bytes[at] = code;
  }
  return text.length;
}

function murmur2(bytes: Uint8Array, length: number): number {
  const inWords = length - (length % 4);
  let hash = SEED ^ length;
  for (let at = 0; at < inWords; at += 4) {
    const word = Math.imul(littleEndian(bytes, at, at + 4), MIXER);
    hash = Math.imul(hash, MIXER) ^ Math.imul(word ^ (word >>> 24), MIXER);
  }
  if (inWords < length) hash = Math.imul(hash ^ littleEndian(bytes, inWords, length), MIXER);
  hash = Math.imul(hash ^ (hash >>> 13), MIXER);
  return hash ^ (hash >>> 15);
}

function littleEndian(bytes: Uint8Array, from: number, to: number): number {
  let word = 0;
  for (let at = to - 1; at >= from; at--) word = (word << 8) | bytes[at];
  return word;
}
