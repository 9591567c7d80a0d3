import { Decimal } from "./decimal.ts";
import type { TypeSpec } from "./field.ts";
import { unpack, type Column } from "./rows.ts";
import { encodedSize, readValue, writeValue } from "./value-codec.ts";

/** Bigints, a decimal's units, or floats, with a 1 in `nulls` for each null. */
export interface WideColumn {
  readonly values: BigInt64Array | Float64Array;
  readonly nulls: Uint8Array;
}

/** Values end to end, as value-codec.ts writes them. One without bytes is null. */
export interface EncodedColumn {
  readonly bytes: Uint8Array;
  readonly ends: Uint32Array;
}

/** A stored column: as in `Rows`, or in a flat form that is quicker to write than an array of values. */
export type SavedColumn = Column | WideColumn | EncodedColumn;

export interface SavedRows {
  readonly length: number;
  readonly columns: readonly SavedColumn[];
}

/** Large state is stored in pages of this many rows, so that each is converted in a moment. */
export const PAGE_ROWS = 8192;

export function encodeColumn(values: readonly unknown[]): EncodedColumn {
  const bytes = Buffer.alloc(values.reduce<number>((size, value) => size + encodedSize(value), 0));
  let end = 0;
  return { bytes, ends: Uint32Array.from(values, (value) => (end = writeValue(bytes, end, value))) };
}

export function encodedReader({ bytes, ends }: EncodedColumn): (row: number) => unknown {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return (row) => {
    const start = row === 0 ? 0 : ends[row - 1];
    return start === ends[row] ? null : readValue(buffer, start);
  };
}

export function columnReader(type: TypeSpec, column: SavedColumn): (row: number) => unknown {
  if (column instanceof Float64Array) return (row) => unpack(type, column[row]);
  if (Array.isArray(column)) return (row) => column[row];
  if ("bytes" in column) return encodedReader(column);
  const { values, nulls } = column;
  return (row) => {
    if (nulls[row] === 1) return null;
    return type.kind === "decimal" ? new Decimal(values[row] as bigint, type.scale) : values[row];
  };
}
