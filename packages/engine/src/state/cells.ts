import { Decimal } from "../columns/decimal.ts";
import type { TypeSpec } from "../columns/field.ts";
import { isPacked, pack, unpack } from "../columns/rows.ts";

/*
 * A table keeps every value in 64-bit floats, called cells:
 *
 *   packed types      one cell, as in a batch
 *   bigint, decimal   the high and the low 32 bits; NaN in the first is null
 *   nullable float    the value, and 1 if it is null
 *   text, json        NULL_CELL, DEFAULT_CELL, a reference into the table's heap, or the negative of one into the
 *                     batch's scratch while its transaction hasn't committed
 */
export const NULL_CELL = 0;
export const DEFAULT_CELL = 1;

/** Where text and JSON values are found, by a cell's reference. */
export interface Boxes {
  get(reference: number): unknown;
}

export function isBoxed(type: TypeSpec): boolean {
  return type.kind === "text" || type.kind === "json";
}

export function isHeapReference(cell: number): boolean {
  return cell > DEFAULT_CELL;
}

export function cellCount(type: TypeSpec): number {
  return isPacked(type) || isBoxed(type) ? 1 : 2;
}

export function readCells(type: TypeSpec, cells: Float64Array, at: number, boxes: Boxes): unknown {
  const first = cells[at];
  if (isBoxed(type)) return first === NULL_CELL ? null : first === DEFAULT_CELL ? type.defaultValue : boxes.get(first);
  if (isPacked(type)) return unpack(type, first);
  if (type.kind === "float") return cells[at + 1] === 1 ? null : first;
  if (Number.isNaN(first)) return null;
  const small = Math.abs(first) < 2 ** 20;
  const units = small ? BigInt(first * 2 ** 32 + cells[at + 1]) : (BigInt(first) << 32n) + BigInt(cells[at + 1]);
  return type.kind === "decimal" ? new Decimal(units, type.scale) : units;
}

/** Stores a conformed value. `box` finds a place for text or JSON and returns the cell that refers to it. */
export function writeCells(
  type: TypeSpec,
  cells: Float64Array,
  at: number,
  value: unknown,
  box: (value: unknown) => number,
): void {
  if (isBoxed(type)) {
    cells[at] = value === null ? NULL_CELL : value === type.defaultValue ? DEFAULT_CELL : box(value);
  } else if (isPacked(type)) {
    cells[at] = pack(type, value);
  } else if (type.kind === "float" || value === null) {
    cells[at] = value === null ? NaN : (value as number);
    cells[at + 1] = value === null ? 1 : 0;
  } else {
    const units = value instanceof Decimal ? value.units : (value as bigint);
    cells[at] = Number(units >> 32n);
    cells[at + 1] = Number(units & 0xffffffffn);
  }
}

/** For a few cells a loop is much faster than `set` on a subarray. */
export function copyCells(from: Float64Array, fromAt: number, to: Float64Array, toAt: number, count: number): void {
  for (let cell = 0; cell < count; cell++) to[toAt + cell] = from[fromAt + cell];
}
