import { setMember } from "./conform.ts";
import { Decimal } from "./decimal.ts";

/** A tag byte opens each encoded value. Text, lists and objects then have a 32-bit count. */
const Tag = {
  undefined: 0,
  null: 1,
  false: 2,
  true: 3,
  number: 4,
  narrowText: 5,
  wideText: 6,
  bigint: 7,
  decimal: 8,
  list: 9,
  object: 10,
} as const;

const HEADER_BYTES = 5;
/** Below this length a loop beats a call into Buffer's native code. */
const SHORT_TEXT = 24;
const WIDE_CHARACTER = /[\u0100-\uffff]/;

/** The bytes that `writeValue` needs for plain data. */
export function encodedSize(value: unknown): number {
  if (typeof value === "string") return HEADER_BYTES + value.length * (WIDE_CHARACTER.test(value) ? 2 : 1);
  if (typeof value === "number") return 9;
  if (typeof value === "bigint") return 1 + encodedSize(value.toString());
  if (typeof value !== "object" || value === null) return 1;
  if (value instanceof Decimal) return 9 + encodedSize(value.units);
  return membersOf(value).reduce<number>((size, member) => size + encodedSize(member), HEADER_BYTES);
}

/** Returns the offset after the value. */
export function writeValue(bytes: Buffer, at: number, value: unknown): number {
  if (typeof value === "string") return writeText(bytes, at, value);
  if (typeof value === "number") {
    bytes[at] = Tag.number;
    return bytes.writeDoubleLE(value, at + 1);
  }
  if (typeof value === "bigint") {
    bytes[at] = Tag.bigint;
    return writeText(bytes, at + 1, value.toString());
  }
  if (typeof value !== "object" || value === null) {
    bytes[at] = value === undefined ? Tag.undefined : value === null ? Tag.null : value ? Tag.true : Tag.false;
    return at + 1;
  }
  if (value instanceof Decimal) {
    bytes[at] = Tag.decimal;
    return writeValue(bytes, bytes.writeDoubleLE(value.scale, at + 1), value.units);
  }
  const members = membersOf(value);
  bytes[at] = Array.isArray(value) ? Tag.list : Tag.object;
  let end = bytes.writeUInt32LE(members.length, at + 1);
  for (const member of members) end = writeValue(bytes, end, member);
  return end;
}

export function encodeValue(value: unknown): Buffer {
  const bytes = Buffer.alloc(encodedSize(value));
  writeValue(bytes, 0, value);
  return bytes;
}

/** The value at this offset, deeply frozen. */
export function readValue(bytes: Buffer, at: number): unknown {
  return readNext(bytes, { at });
}

/** Compares without decoding. */
export function textEquals(bytes: Buffer, at: number, text: string): boolean {
  if (bytes.readUInt32LE(at + 1) !== text.length) return false;
  const start = at + HEADER_BYTES;
  const wide = bytes[at] === Tag.wideText;
  for (let index = 0; index < text.length; index++) {
    const code = wide ? bytes[start + 2 * index] | (bytes[start + 2 * index + 1] << 8) : bytes[start + index];
    if (code !== text.charCodeAt(index)) return false;
  }
  return true;
}

function membersOf(value: object): readonly unknown[] {
  if (Array.isArray(value)) return value;
  // Many times faster than Object.entries(value).flat().
  const members: unknown[] = [];
  for (const name of Object.keys(value)) members.push(name, (value as Record<string, unknown>)[name]);
  return members;
}

/** UTF-8 would lose lone surrogates, so text is Latin-1 or UTF-16. */
function writeText(bytes: Buffer, at: number, text: string): number {
  const wide = WIDE_CHARACTER.test(text);
  bytes[at] = wide ? Tag.wideText : Tag.narrowText;
  const start = bytes.writeUInt32LE(text.length, at + 1);
  const size = text.length * (wide ? 2 : 1);
  if (wide || size > SHORT_TEXT) bytes.write(text, start, size, wide ? "utf16le" : "latin1");
  else for (let index = 0; index < size; index++) bytes[start + index] = text.charCodeAt(index);
  return start + size;
}

function readNext(bytes: Buffer, position: { at: number }): unknown {
  const tag = bytes[position.at++];
  if (tag <= Tag.true) return tag === Tag.undefined ? undefined : tag === Tag.null ? null : tag === Tag.true;
  if (tag === Tag.bigint) return BigInt(readNext(bytes, position) as string);
  if (tag === Tag.number || tag === Tag.decimal) {
    const number = bytes.readDoubleLE(position.at);
    position.at += 8;
    return tag === Tag.number ? number : new Decimal(readNext(bytes, position) as bigint, number);
  }
  const count = bytes.readUInt32LE(position.at);
  const start = (position.at += 4);
  if (tag === Tag.narrowText) return bytes.toString("latin1", start, (position.at += count));
  if (tag === Tag.wideText) return bytes.toString("utf16le", start, (position.at += 2 * count));
  if (tag === Tag.list) return Object.freeze(Array.from({ length: count }, () => readNext(bytes, position)));
  const record: Record<string, unknown> = {};
  for (let member = 0; member < count; member += 2) {
    setMember(record, readNext(bytes, position) as string, readNext(bytes, position));
  }
  return Object.freeze(record);
}
