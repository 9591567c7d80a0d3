import type { TypeSpec } from "../columns/field.ts";
import { isPacked } from "../columns/rows.ts";
import type { EncodedColumn, SavedColumn, WideColumn } from "../columns/saved-rows.ts";
import { encodeValue } from "../columns/value-codec.ts";
import { DEFAULT_CELL, isBoxed, isHeapReference } from "./cells.ts";
import { copyBytes, type ValueHeap } from "./value-heap.ts";

/** The stored form of one column, whose cells lie at `offset` from each of `starts`. */
export function gatherCells(
  type: TypeSpec,
  cells: Float64Array,
  starts: readonly number[],
  offset: number,
  heap: ValueHeap,
): SavedColumn {
  const first = gather(cells, starts, offset);
  if (isPacked(type)) return first;
  return isBoxed(type) ? encoded(type, first, heap) : wide(type, first, gather(cells, starts, offset + 1));
}

export function gather(cells: Float64Array, starts: readonly number[], offset: number): Float64Array {
  const values = new Float64Array(starts.length);
  for (let at = 0; at < starts.length; at++) values[at] = cells[starts[at] + offset];
  return values;
}

function wide(type: TypeSpec, first: Float64Array, second: Float64Array): WideColumn {
  if (type.kind === "float") return { values: first, nulls: new Uint8Array(second) };
  const values = new BigInt64Array(first.length);
  const nulls = new Uint8Array(first.length);
  for (let at = 0; at < first.length; at++) {
    if (Number.isNaN(first[at])) nulls[at] = 1;
    else values[at] = (BigInt(first[at]) << 32n) + BigInt(second[at]);
  }
  return { values, nulls };
}

/** A default is written out, since the next version of the job may have another. */
function encoded(type: TypeSpec, references: Float64Array, heap: ValueHeap): EncodedColumn {
  const defaultBytes = encodeValue(type.defaultValue);
  const ends = new Uint32Array(references.length);
  let size = 0;
  for (let at = 0; at < ends.length; at++) {
    const cell = references[at];
    ends[at] = size += isHeapReference(cell) ? heap.sizeOf(cell) : cell === DEFAULT_CELL ? defaultBytes.length : 0;
  }
  const bytes = new Uint8Array(size);
  for (let at = 0, to = 0; at < ends.length; to = ends[at++]) {
    if (isHeapReference(references[at])) copyBytes(heap.bytes, references[at], bytes, to, ends[at] - to);
    else copyBytes(defaultBytes, 0, bytes, to, ends[at] - to);
  }
  return { bytes, ends };
}
