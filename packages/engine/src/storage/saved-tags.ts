/**
 * The stored form of `Saved`. A tag byte opens each value; numbers are little-endian and counts have 32 bits.
 *
 *     int 4 bytes | float 8 bytes | long 8 bytes | bigint TEXT | decimal SCALE UNITS
 *     narrowText count Latin-1 | wideText count UTF-16     (UTF-8 would lose lone surrogates)
 *     list count VALUE… | object count (TEXT VALUE)… | texts LENGTHS TEXT
 *     typedArray kind, size in 6 bytes, the bytes
 *     offsets FIRST OFFSETS     (a Float64Array whose numbers are FIRST plus each of an Int32Array)
 *     choices TEXTS PICKS       (a list of texts, each named by its place in TEXTS)
 */
export const Tag = {
  undefined: 0,
  null: 1,
  false: 2,
  true: 3,
  int: 4,
  float: 5,
  long: 6,
  bigint: 7,
  decimal: 8,
  narrowText: 9,
  wideText: 10,
  list: 11,
  object: 12,
  texts: 13,
  typedArray: 14,
  offsets: 15,
  choices: 16,
} as const;

/** A kind is a place in this list. A Buffer comes back as a Uint8Array. */
export const TYPED_ARRAYS = [
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
] as const;
