import { encodedSize, readValue, writeValue } from "../columns/value-codec.ts";
import { sharedInt32 } from "../threads/shared-arrays.ts";

/** Holds values that aren't numbers for the length of a batch. A reference is a positive whole number. */
export interface Scratch {
  put(value: unknown): number;
  get(reference: number): unknown;
}

/** For work that stays on one thread. */
export class LocalScratch implements Scratch {
  private values: unknown[] = [];

  put(value: unknown): number {
    return this.values.push(value);
  }

  get(reference: number): unknown {
    return this.values[reference - 1];
  }

  clear(): void {
    if (this.values.length > 0) this.values = [];
  }
}

export interface ScratchMemory {
  readonly buffer: SharedArrayBuffer;
  /** The bytes handed out so far. */
  readonly claimed: Int32Array;
}

const MAX_BYTES = 2 ** 30;
const BLOCK_BYTES = 2 ** 14;
const RECENT_SLOTS = 1024;
const MAX_KNOWN_TEXTS = 1024;

/** Thrown when a batch's values outgrow the shared scratch. Such a batch can still run serially. */
export class ScratchFull extends Error {
  constructor() {
    super("A batch's text and results need more than 1 GiB: use a smaller batch size");
  }
}

/** One thread's view of the scratch that all threads share. Each claims blocks of one buffer, which any may grow. */
export class SharedScratch implements Scratch {
  private bytes: Buffer = Buffer.alloc(0);
  private next = 0;
  private blockEnd = 0;
  private readonly knownTexts = new Map<string, number>();
  /** Decoding a long list for each of its operations would take quadratic time. */
  private readonly decodedObjects = new Map<number, unknown>();
  private readonly recentReferences = new Int32Array(RECENT_SLOTS);
  private readonly recentValues = new Array<unknown>(RECENT_SLOTS).fill(null);

  constructor(
    readonly memory: ScratchMemory = {
      buffer: new SharedArrayBuffer(BLOCK_BYTES, { maxByteLength: MAX_BYTES }),
      claimed: sharedInt32(1),
    },
  ) {}

  /** Forgets this thread's part of the last batch. */
  forget(): void {
    this.next = this.blockEnd = 0;
    this.knownTexts.clear();
    this.decodedObjects.clear();
    this.recentReferences.fill(0);
  }

  /** Starts a batch. Only the coordinator calls it, while the workers rest. */
  reset(): void {
    this.forget();
    this.memory.claimed[0] = 1;
  }

  get overflowed(): boolean {
    return this.memory.claimed[0] > MAX_BYTES;
  }

  put(value: unknown): number {
    const known = typeof value === "string" ? this.knownTexts.get(value) : undefined;
    if (known !== undefined) return known;
    const size = encodedSize(value);
    if (this.next + size > this.blockEnd) this.claim(Math.max(size, BLOCK_BYTES));
    const reference = this.next;
    this.next = writeValue(this.bytes, reference, value);
    if (typeof value === "string" && this.knownTexts.size < MAX_KNOWN_TEXTS) this.knownTexts.set(value, reference);
    this.remember(reference, value);
    return reference;
  }

  get(reference: number): unknown {
    const slot = reference & (RECENT_SLOTS - 1);
    return this.recentReferences[slot] === reference ? this.recentValues[slot] : this.decode(reference);
  }

  private decode(reference: number): unknown {
    let value = this.decodedObjects.get(reference);
    if (value === undefined) {
      if (this.memory.claimed[0] > this.bytes.length) this.refreshView();
      value = readValue(this.bytes, reference);
      if (typeof value === "object") this.decodedObjects.set(reference, value);
    }
    return this.remember(reference, value);
  }

  private remember(reference: number, value: unknown): unknown {
    const slot = reference & (RECENT_SLOTS - 1);
    this.recentReferences[slot] = reference;
    return (this.recentValues[slot] = value);
  }

  private claim(size: number): void {
    const { buffer, claimed } = this.memory;
    let start: number;
    do start = Atomics.load(claimed, 0);
    while (Atomics.compareExchange(claimed, 0, start, Math.min(start + size, MAX_BYTES + 1)) !== start);
    if (start + size > MAX_BYTES) throw new ScratchFull();
    try {
      if (buffer.byteLength < start + size) buffer.grow(Math.min(2 * (start + size), MAX_BYTES));
    } catch (error) {
      // Another thread may have grown it further in the meantime.
      if (buffer.byteLength < start + size) throw error;
    }
    if (this.bytes.length < start + size) this.refreshView();
    this.next = start;
    this.blockEnd = start + size;
  }

  private refreshView(): void {
    this.bytes = Buffer.from(this.memory.buffer, 0, this.memory.buffer.byteLength);
  }
}
