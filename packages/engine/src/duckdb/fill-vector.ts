/** DuckDB's API sets a vector value by value. For the common types it is several times faster to lay out its bytes. */
import { createRequire } from "node:module";
import type { DuckDBDataChunk } from "@duckdb/node-api";
import type { TypeSpec } from "../columns/field.ts";
import type { SavedColumn } from "../columns/saved-rows.ts";

/** What one of DuckDB's chunks holds. */
export const CHUNK_ROWS = 2048;
/** A `duckdb_string_t` is a length of 4 bytes, and then the text itself if it fits, or else a prefix and a pointer. */
const TEXT_BYTES = 16;
const INLINE_BYTES = 12;
const WORD = 2 ** 32;

type Vector = object;
type Copy = (vector: Vector, at: number, source: ArrayBufferLike, from: number, sizeBytes: number) => void;

/** The part of DuckDB's C API that is used here. */
interface Bindings {
  data_chunk_get_vector(chunk: DuckDBDataChunk["chunk"], column: number): Vector;
  vector_get_data(vector: Vector, sizeBytes: number): Uint8Array;
  vector_assign_string_element(vector: Vector, row: number, text: string): void;
  vector_ensure_validity_writable(vector: Vector): void;
  copy_data_to_vector: Copy;
  copy_data_to_vector_validity: Copy;
}

export class VectorFiller {
  /** It must be the very copy that made the chunk, so it is resolved from there. */
  private readonly api = createRequire(createRequire(import.meta.url).resolve("@duckdb/node-api"))(
    "@duckdb/node-bindings",
  ) as Bindings;
  private readonly bytes = new Uint8Array(CHUNK_ROWS * TEXT_BYTES);
  private readonly words = new Int32Array(this.bytes.buffer);
  /** A bit for each row, which is 0 for null. */
  private readonly validity = new Uint8Array(CHUNK_ROWS / 8);
  private hasNulls = false;

  constructor(private readonly chunk: DuckDBDataChunk) {}

  /** Fills one vector of a chunk that has just been reset. False if it has no quick way for this column. */
  fill(at: number, type: TypeSpec, column: SavedColumn, from: number, count: number): boolean {
    const vector = this.api.data_chunk_get_vector(this.chunk.chunk, at);
    this.validity.fill(0xff);
    this.hasNulls = false;
    const data = this.dataOf(vector, type, column, from, from + count);
    if (!data) return false;
    this.api.copy_data_to_vector(vector, 0, data.buffer, data.byteOffset, data.byteLength);
    if (this.hasNulls) {
      this.api.vector_ensure_validity_writable(vector);
      this.api.copy_data_to_vector_validity(vector, 0, this.validity.buffer, 0, Math.ceil(count / 8));
    }
    return true;
  }

  private dataOf(
    vector: Vector,
    type: TypeSpec,
    column: SavedColumn,
    from: number,
    to: number,
  ): ArrayBufferView | null {
    const { kind } = type;
    if (Array.isArray(column)) return kind === "text" ? this.texts(vector, column.slice(from, to)) : null;
    if (column instanceof Float64Array) {
      const values = column.subarray(from, to);
      if (kind === "int" || kind === "timestamp") return this.integers(values, kind === "int" ? 1 : 1000);
      if (kind === "float") return type.nullable ? null : unshared(values);
      if (kind !== "enum") return null;
      return this.texts(
        vector,
        Array.from(values, (index) => type.values[index]),
      );
    }
    // A decimal of up to 9 digits has fewer than 8 bytes.
    const isWide = kind === "float" || kind === "bigint" || (kind === "decimal" && type.precision > 9);
    if (!isWide || !("nulls" in column)) return null;
    for (let row = from; row < to; row++) if (column.nulls[row] === 1) this.setNull(row - from);
    return unshared(column.values.subarray(from, to));
  }

  /** Each value times `factor` in 64 bits. The halves are multiplied apart, so the product is exact. */
  private integers(values: Float64Array, factor: number): ArrayBufferView {
    const { words } = this;
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row])) this.setNull(row);
      const high = Math.floor(values[row] / WORD);
      const low = (values[row] - high * WORD) * factor;
      words[2 * row] = low;
      words[2 * row + 1] = high * factor + Math.floor(low / WORD);
    }
    return words.subarray(0, 2 * values.length);
  }

  /** DuckDB is given each text once that isn't short ASCII, and its record of that is copied to the rows that share it. */
  private texts(vector: Vector, texts: readonly unknown[]): ArrayBufferView {
    const bytes = this.bytes.subarray(0, texts.length * TEXT_BYTES).fill(0);
    const firstRows = new Map<string, number>();
    const copies: number[] = [];
    for (let row = 0; row < texts.length; row++) {
      const text = texts[row];
      if (typeof text !== "string") this.setNull(row);
      else if (!this.inline(row, text)) {
        let first = firstRows.get(text);
        if (first === undefined) {
          firstRows.set(text, (first = row));
          this.api.vector_assign_string_element(vector, row, text);
        }
        copies.push(row, first);
      }
    }
    if (copies.length === 0) return bytes;
    const records = new Int32Array(new Uint8Array(this.api.vector_get_data(vector, bytes.length)).buffer);
    for (let at = 0; at < copies.length; at += 2)
      for (let word = 0; word < 4; word++) this.words[4 * copies[at] + word] = records[4 * copies[at + 1] + word];
    return bytes;
  }

  private inline(row: number, text: string): boolean {
    if (text.length > INLINE_BYTES) return false;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code > 0x7f) return false;
      this.bytes[row * TEXT_BYTES + 4 + index] = code;
    }
    this.words[4 * row] = text.length;
    return true;
  }

  private setNull(row: number): void {
    this.validity[row >> 3] &= ~(1 << (row & 7));
    this.hasNulls = true;
  }
}

/** The bindings take no shared memory. */
function unshared(values: Float64Array | BigInt64Array): ArrayBufferView {
  return values.buffer instanceof ArrayBuffer ? values : values.slice();
}
