import { Decimal } from "../columns/decimal.ts";
import { viewOf } from "../formats/bytes/piece.ts";
import { choicesOf, offsetsOf } from "./compact-columns.ts";
import { Tag, TYPED_ARRAYS } from "./saved-tags.ts";
import type { Saved } from "./saved.ts";

const FIRST_CHUNK_BYTES = 512;
const LARGEST_CHUNK_BYTES = 2 ** 20;
/** Smaller arrays are copied, since each part costs a checksum call. */
const SHARED_FROM_BYTES = 2048;
/** No part of an array is larger, so whoever writes it can pause in between. */
const PIECE_BYTES = 4 * 2 ** 20;
/** Below this length a loop beats a call into Buffer's native code. */
const SHORT_TEXT = 24;
const JOINED_FROM = 16;
const LONGEST_JOINED_TEXT = 2 ** 27;
const WIDE_CHARACTER = /[\u0100-\uffff]/;

/** The value's bytes, in parts that share its large typed arrays. Throws a TypeError for what it can't give back. */
export function encodeSaved(value: Saved): Uint8Array[] {
  const writer = new Writer();
  writer.value(value);
  return writer.finish();
}

export function sizeOfParts(parts: readonly Uint8Array[]): number {
  return parts.reduce((sum, part) => sum + part.length, 0);
}

class Writer {
  private readonly parts: Uint8Array[] = [];
  private chunk = Buffer.allocUnsafe(FIRST_CHUNK_BYTES);
  private view = viewOf(this.chunk);
  private start = 0;
  private at = 0;

  finish(): Uint8Array[] {
    if (this.at > this.start) this.parts.push(this.chunk.subarray(this.start, this.at));
    this.start = this.at;
    return this.parts;
  }

  value(value: unknown): void {
    if (typeof value === "number") return this.number(value);
    if (typeof value === "string") return this.text(value);
    if (typeof value === "bigint") return this.bigint(value);
    if (typeof value === "boolean") return this.open(value ? Tag.true : Tag.false, 0);
    if (value === null || value === undefined) return this.open(value === null ? Tag.null : Tag.undefined, 0);
    if (Array.isArray(value)) return this.list(value);
    if (value instanceof Float64Array) return this.numbers(value);
    if (ArrayBuffer.isView(value)) return this.typedArray(value);
    if (!(value instanceof Decimal)) return this.object(value);
    this.open(Tag.decimal, 0);
    this.number(value.scale);
    this.bigint(value.units);
  }

  /** Writes the tag, and makes room for what follows it in the same part. */
  private open(tag: number, sizeBytes: number): void {
    if (this.at + sizeBytes >= this.chunk.length) {
      this.finish();
      this.chunk = Buffer.allocUnsafe(Math.max(sizeBytes + 1, Math.min(4 * this.chunk.length, LARGEST_CHUNK_BYTES)));
      this.view = viewOf(this.chunk);
      this.start = this.at = 0;
    }
    this.chunk[this.at++] = tag;
  }

  private openCounted(tag: number, count: number, sizeBytes = 0): void {
    this.open(tag, 4 + sizeBytes);
    this.at = this.chunk.writeUInt32LE(count, this.at);
  }

  private number(value: number): void {
    const isInt = Object.is(value | 0, value);
    this.open(isInt ? Tag.int : Tag.float, 8);
    this.at = isInt ? this.chunk.writeInt32LE(value, this.at) : this.chunk.writeDoubleLE(value, this.at);
  }

  private bigint(value: bigint): void {
    const isLong = BigInt.asIntN(64, value) === value;
    this.open(isLong ? Tag.long : Tag.bigint, 8);
    if (!isLong) return this.text(value.toString());
    // Buffer's own method takes the number apart, and is many times slower.
    this.view.setBigInt64(this.at, value, true);
    this.at += 8;
  }

  private text(text: string): void {
    const isWide = WIDE_CHARACTER.test(text);
    const size = text.length * (isWide ? 2 : 1);
    this.openCounted(isWide ? Tag.wideText : Tag.narrowText, text.length, size);
    const { chunk, at } = this;
    if (isWide || size > SHORT_TEXT) chunk.write(text, at, size, isWide ? "utf16le" : "latin1");
    else for (let index = 0; index < size; index++) chunk[at + index] = text.charCodeAt(index);
    this.at += size;
  }

  private numbers(numbers: Float64Array): void {
    const offsets = offsetsOf(numbers);
    if (!offsets) return this.typedArray(numbers);
    this.open(Tag.offsets, 0);
    this.number(numbers[0]);
    this.typedArray(offsets);
  }

  private list(values: readonly unknown[]): void {
    const repeated = choicesOf(values);
    if (repeated) {
      this.open(Tag.choices, 0);
      this.list(repeated.choices);
      return this.typedArray(repeated.picks);
    }
    const lengths = lengthsOfTexts(values);
    if (lengths) {
      this.open(Tag.texts, 0);
      this.typedArray(lengths);
      return this.text(values.join(""));
    }
    this.openCounted(Tag.list, values.length);
    for (const value of values) this.value(value);
  }

  private object(record: object): void {
    const prototype = Object.getPrototypeOf(record) as object | null;
    if (prototype !== null && Object.getPrototypeOf(prototype) !== null) {
      throw new TypeError(`Only plain data can be saved, and this is a ${record.constructor.name}`);
    }
    const names = Object.keys(record);
    this.openCounted(Tag.object, names.length);
    for (const name of names) {
      this.text(name);
      this.value((record as Record<string, unknown>)[name]);
    }
  }

  private typedArray(array: ArrayBufferView): void {
    const kind = TYPED_ARRAYS.findIndex((type) => array instanceof type);
    if (kind < 0) throw new TypeError(`A ${array.constructor.name} can't be saved`);
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    const isCopied = bytes.length < SHARED_FROM_BYTES;
    this.open(Tag.typedArray, 7 + (isCopied ? bytes.length : 0));
    this.chunk[this.at++] = kind;
    this.at = this.chunk.writeUIntLE(bytes.length, this.at, 6);
    if (isCopied) {
      this.chunk.set(bytes, this.at);
      this.at += bytes.length;
      return;
    }
    this.finish();
    for (let from = 0; from < bytes.length; from += PIECE_BYTES)
      this.parts.push(bytes.subarray(from, from + PIECE_BYTES));
  }
}

/** A column of text is written as one string, which is several times faster. Null if this list is no such column. */
function lengthsOfTexts(values: readonly unknown[]): Uint32Array | null {
  if (values.length < JOINED_FROM || typeof values[0] !== "string") return null;
  const lengths = new Uint32Array(values.length);
  let total = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (typeof value !== "string") return null;
    total += lengths[index] = value.length;
  }
  return total <= LONGEST_JOINED_TEXT ? lengths : null;
}
