export function sharedInt32(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * 4));
}

export function sharedFloat64(length: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(length * 8));
}

export function sharedUint8(length: number): Uint8Array {
  return new Uint8Array(new SharedArrayBuffer(length));
}

/** Counters that different threads write lie this many 32-bit words apart, each on its own cache line. */
export const LINE_WORDS = 16;

export function powerOfTwoAtLeast(size: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(size, 1)));
}
