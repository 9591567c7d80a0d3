const LARGE_BYTES = 2 ** 24;

/**
 * V8 doesn't count shared memory when it decides to collect garbage, so the buffers that a growing table leaves behind
 * would pile up. An ordinary buffer of the same size is counted, and costs nothing as long as it isn't touched.
 */
export function sharedBuffer(sizeBytes: number): SharedArrayBuffer {
  if (sizeBytes >= LARGE_BYTES) void new ArrayBuffer(sizeBytes);
  return new SharedArrayBuffer(sizeBytes);
}

export function sharedInt32(length: number): Int32Array {
  return new Int32Array(...staggered(length * 4));
}

export function sharedFloat64(length: number): Float64Array {
  return new Float64Array(...staggered(length * 8));
}

export function sharedUint8(length: number): Uint8Array {
  return new Uint8Array(...staggered(length));
}

const PAGE_BYTES = 4096;
/** An odd number of cache lines, so that the offsets go through all of a page's. */
const STAGGER_BYTES = 13 * 64;
let nextOffset = 0;

/**
 * Large buffers all start at the same place in a page. Arrays that are read at one index would then compete for one set
 * of the processor's cache, so each starts at another offset.
 */
function staggered(sizeBytes: number): [buffer: SharedArrayBuffer, offset: number] {
  const offset = sizeBytes < PAGE_BYTES ? 0 : (nextOffset = (nextOffset + STAGGER_BYTES) % PAGE_BYTES);
  return [sharedBuffer(offset + sizeBytes), offset];
}

/** Counters that different threads write lie this many 32-bit words apart, each on its own cache line. */
export const LINE_WORDS = 16;

export function powerOfTwoAtLeast(size: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(size, 1)));
}

/** Writing here keeps the compiler from dropping the reads. */
const sink = new Int32Array(1);

/**
 * Brings the first `length` words into the cache, if that many random `accesses` would touch most of their lines anyway:
 * reading them in order is several times faster than missing them one by one.
 */
export function prefetch(words: Int32Array, length: number, accesses: number): void {
  if (length > LINE_WORDS * accesses) return;
  let mixed = 0;
  for (let at = 0; at < length; at += LINE_WORDS) mixed ^= words[at];
  sink[0] = mixed;
}
