import type { TypeSpec } from "../columns/field.ts";
import { columnReader, type EncodedColumn, type SavedColumn } from "../columns/saved-rows.ts";
import { encodeValue } from "../columns/value-codec.ts";
import { DEFAULT_CELL, NULL_CELL, writeCells } from "./cells.ts";
import type { ValueHeap } from "./value-heap.ts";

/** Where one column lies in rows of cells. */
export interface ColumnPlace {
  readonly cells: Float64Array;
  readonly start: number;
  readonly stride: number;
}

/** Writes a stored column into cells: the reverse of `gatherCells`. */
export function scatterCells(
  type: TypeSpec,
  column: SavedColumn,
  count: number,
  place: ColumnPlace,
  heap: ValueHeap,
): void {
  const { cells, start, stride } = place;
  if (column instanceof Float64Array) {
    for (let row = 0; row < count; row++) cells[start + row * stride] = column[row];
  } else if ("bytes" in column) {
    scatterEncoded(type, column, place, heap);
  } else {
    const read = columnReader(type, column);
    const box = (value: unknown): number => heap.put(value);
    for (let row = 0; row < count; row++) writeCells(type, cells, start + row * stride, read(row), box);
  }
}

function scatterEncoded(type: TypeSpec, { bytes, ends }: EncodedColumn, place: ColumnPlace, heap: ValueHeap): void {
  const { cells, start, stride } = place;
  const defaultBytes = encodeValue(type.defaultValue);
  const isDefault = (from: number, to: number): boolean =>
    to - from === defaultBytes.length && defaultBytes.every((byte, at) => byte === bytes[from + at]);
  for (let row = 0, from = 0; row < ends.length; from = ends[row++]) {
    const to = ends[row];
    cells[start + row * stride] =
      from === to ? NULL_CELL : isDefault(from, to) ? DEFAULT_CELL : heap.putEncoded(bytes, from, to - from);
  }
}
