import type { SqlType } from "@millrace/shared/cql";
import { Decimal } from "../../columns/decimal.ts";
import { isPacked } from "../../columns/rows.ts";
import { typeSpecOf } from "../fields.ts";

/* How synopses order, hash and weigh values. −0 equals 0, and NaN equals itself and lies above all other numbers. */

export type Kind = SqlType["kind"];

const BOX_BYTES = 16;
const BIGINT_BYTES = 24;
const DECIMAL_BYTES = 64;

const floatCell = new Float64Array(1);
const floatHalves = new Int32Array(floatCell.buffer);

export function isPackedType(type: SqlType): boolean {
  return isPacked(typeSpecOf(type));
}

/** The order of two values that aren't NULL, in the form that a column holds them. */
export const ORDERS: Record<Kind, (a: never, b: never) => number> = {
  int: compareNumbers,
  timestamp: compareNumbers,
  bool: compareNumbers,
  float: compareNumbers,
  bigint: compareBigints,
  decimal: (a: Decimal, b: Decimal) => compareBigints(a.units, b.units),
  text: compareTexts,
  json: (a: unknown, b: unknown) => (a === b ? 0 : compareTexts(JSON.stringify(a), JSON.stringify(b))),
};

export const HASHES: Record<Kind, (value: never) => number> = {
  int: hashWhole,
  timestamp: hashWhole,
  bool: hashWhole,
  float: hashFloat,
  bigint: hashBigint,
  decimal: (value: Decimal) => hashBigint(value.units),
  text: hashText,
  json: (value: unknown) => hashText(JSON.stringify(value)),
};

/** Any value of a boxed type, for a cell that counts for nothing. */
export function placeholder(type: SqlType): unknown {
  if (type.kind === "decimal") return new Decimal(0n, type.scale);
  return type.kind === "text" ? "" : type.kind === "bigint" ? 0n : 0;
}

/** An estimate of what a boxed value takes on the heap, beyond the pointer to it. */
export function boxedBytes(kind: Kind, value: unknown): number {
  if (value === null) return 0;
  if (kind === "text") return BOX_BYTES + (value as string).length;
  if (kind === "json") return BOX_BYTES + JSON.stringify(value).length;
  return kind === "decimal" ? DECIMAL_BYTES : kind === "bigint" ? BIGINT_BYTES : BOX_BYTES;
}

function compareNumbers(a: number, b: number): number {
  return a < b ? -1 : a > b ? 1 : a === b ? 0 : Number(a !== a) - Number(b !== b);
}

function compareBigints(a: bigint, b: bigint): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** By code point. JavaScript's own order would put U+10000 and above before U+E000. */
function compareTexts(a: string, b: string): number {
  if (a === b) return 0;
  const shared = Math.min(a.length, b.length);
  for (let at = 0; at < shared; at++) {
    const inA = a.charCodeAt(at);
    const inB = b.charCodeAt(at);
    if (inA !== inB) return liftSurrogate(inA) - liftSurrogate(inB);
  }
  return a.length - b.length;
}

function liftSurrogate(unit: number): number {
  return (unit & 0xf800) === 0xd800 ? unit + 0x10000 : unit;
}

function hashWhole(value: number): number {
  return value ^ Math.imul(value / 2 ** 32, 0x27d4eb2f);
}

function hashFloat(value: number): number {
  if (value !== value) return 1;
  floatCell[0] = value + 0;
  return Math.imul(floatHalves[0], 0x27d4eb2f) ^ floatHalves[1] ^ (floatHalves[1] >>> 16);
}

function hashBigint(value: bigint): number {
  const near = Number(value);
  return Number.isSafeInteger(near) ? hashWhole(near) : hashFloat(near) ^ Number(value & 0xffffn);
}

function hashText(text: string): number {
  let hash = text.length;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}
