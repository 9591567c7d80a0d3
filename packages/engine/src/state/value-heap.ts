import { encodedSize, readValue, textEquals, writeValue } from "../columns/value-codec.ts";
import { sharedBuffer } from "../threads/shared-arrays.ts";

const SIZE_PREFIX_BYTES = 4;
const FIRST_CAPACITY_BYTES = 256;
const MAX_CAPACITY_BYTES = 2 ** 32 - 1;
/** Stands in the size prefix of a value that has moved; its new reference follows. */
const MOVED = 0xffffffff;
/** Every value has room for that reference. */
const MIN_VALUE_BYTES = 4;
/** Up to this size a loop beats a call into native code. */
const SHORT_BYTES = 64;

/** A table's text and JSON values, in shared memory. Only appended to; garbage goes when the table is compacted. */
export class ValueHeap {
  bytes: Buffer;
  usedBytes = 0;
  garbageBytes = 0;
  private isLent = false;

  constructor(buffer: ArrayBufferLike = sharedBuffer(FIRST_CAPACITY_BYTES)) {
    this.bytes = Buffer.from(buffer);
  }

  static withRoomFor(sizeBytes: number): ValueHeap {
    return new ValueHeap(sharedBuffer(Math.min(sizeBytes, MAX_CAPACITY_BYTES)));
  }

  /** Returns a reference, which is at least SIZE_PREFIX_BYTES. */
  put(value: unknown): number {
    const reference = this.allocate(Math.max(encodedSize(value), MIN_VALUE_BYTES));
    writeValue(this.bytes, reference, value);
    return reference;
  }

  /** Copies a value that is encoded already. */
  putEncoded(source: Uint8Array, from: number, size: number): number {
    const reference = this.allocate(Math.max(size, MIN_VALUE_BYTES));
    copyBytes(source, from, this.bytes, reference, size);
    return reference;
  }

  get(reference: number): unknown {
    return readValue(this.bytes, reference);
  }

  holdsText(reference: number, text: string): boolean {
    return textEquals(this.bytes, reference, text);
  }

  sizeOf(reference: number): number {
    return this.bytes.readUInt32LE(reference - SIZE_PREFIX_BYTES);
  }

  discard(reference: number): void {
    this.garbageBytes += SIZE_PREFIX_BYTES + this.sizeOf(reference);
  }

  /** The values so far, for a snapshot. It copies nothing, since only `moveTo` would change them. */
  lend(): ValueHeap {
    this.isLent = true;
    return new ValueHeap(this.bytes.buffer);
  }

  /** Moves a value to another heap, once however often it is referred to, and returns its reference there. */
  moveTo(target: ValueHeap, reference: number): number {
    if (this.isLent) [this.bytes, this.isLent] = [Buffer.from(this.bytes.subarray(0, this.usedBytes)), false];
    const size = this.sizeOf(reference);
    if (size === MOVED) return this.bytes.readUInt32LE(reference);
    const moved = target.allocate(size);
    target.bytes.set(this.bytes.subarray(reference, reference + size), moved);
    this.bytes.writeUInt32LE(MOVED, reference - SIZE_PREFIX_BYTES);
    this.bytes.writeUInt32LE(moved, reference);
    return moved;
  }

  private allocate(size: number): number {
    const reference = this.usedBytes + SIZE_PREFIX_BYTES;
    const end = reference + size;
    if (end > this.bytes.length) {
      if (end > MAX_CAPACITY_BYTES) throw new RangeError("A table's text has reached the limit of 4 GiB");
      const grown = Buffer.from(sharedBuffer(Math.min(2 * end, MAX_CAPACITY_BYTES)));
      grown.set(this.bytes.subarray(0, this.usedBytes));
      this.bytes = grown;
    }
    this.bytes.writeUInt32LE(size, this.usedBytes);
    this.usedBytes = end;
    return reference;
  }
}

export function copyBytes(source: Uint8Array, from: number, target: Uint8Array, to: number, size: number): void {
  if (size > SHORT_BYTES) target.set(source.subarray(from, from + size), to);
  else for (let byte = 0; byte < size; byte++) target[to + byte] = source[from + byte];
}
