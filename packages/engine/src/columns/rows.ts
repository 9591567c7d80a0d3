import type { Field, TypeSpec } from "./field.ts";

/**
 * A column's values, in one of two forms:
 *
 * - packed, a Float64Array: int, timestamp, bool (0 or 1), enum (the value's index) and float. NaN stands for null.
 * - boxed, an array of conformed values: all other types, and a nullable float, which needs its NaN.
 */
export type Column = Float64Array | unknown[];

/** Rows in columnar form, a column for each field. Immutable once built; a column may be longer than `length`. */
export interface Rows {
  readonly length: number;
  readonly columns: readonly Column[];
}

export function isPacked(type: TypeSpec): boolean {
  const { kind } = type;
  if (kind === "float") return !type.nullable;
  return kind === "int" || kind === "timestamp" || kind === "bool" || kind === "enum";
}

export function newColumn(type: TypeSpec, capacity: number): Column {
  return isPacked(type) ? new Float64Array(capacity) : new Array<unknown>(capacity);
}

/** A conformed value as a packed column holds it. */
export function pack(type: TypeSpec, value: unknown): number {
  if (value === null) return NaN;
  if (type.kind === "enum") return type.values.indexOf(value as string);
  // Generated code packs a whole number without conforming it, and only a float has a −0.
  return type.kind === "float" ? (value as number) : Number(value) + 0;
}

export function unpack(type: TypeSpec, packed: number): unknown {
  if (type.nullable && Number.isNaN(packed)) return null;
  if (type.kind === "enum") return type.values[packed];
  return type.kind === "bool" ? packed === 1 : packed;
}

export function valueAt(type: TypeSpec, column: Column, index: number): unknown {
  return column instanceof Float64Array ? unpack(type, column[index]) : column[index];
}

/** One row as an object. For messages and tests; hot paths use cursors. */
export function recordAt(fields: readonly Field[], rows: Rows, index: number): Record<string, unknown> {
  return Object.fromEntries(fields.map(({ name, type }, at) => [name, valueAt(type, rows.columns[at], index)]));
}

/** Rows from objects whose values are already conformed. */
export function rowsOf(fields: readonly Field[], records: readonly Readonly<Record<string, unknown>>[]): Rows {
  const columns = fields.map(({ name, type }) =>
    isPacked(type)
      ? new Float64Array(records.map((record) => pack(type, record[name])))
      : records.map((record) => record[name]),
  );
  return { length: records.length, columns };
}

export function sliceRows(rows: Rows, from: number, to: number): Rows {
  if (from === 0 && to === rows.length) return rows;
  const slice = (column: Column): Column =>
    column instanceof Float64Array ? column.subarray(from, to) : column.slice(from, to);
  return { length: to - from, columns: rows.columns.map(slice) };
}

export function pickNumbers(values: Float64Array, indexes: ArrayLike<number>): Float64Array {
  const picked = new Float64Array(indexes.length);
  for (let at = 0; at < indexes.length; at++) picked[at] = values[indexes[at]];
  return picked;
}

/** The rows at these indexes, in that order. */
export function pickRows(rows: Rows, indexes: ArrayLike<number>): Rows {
  const pick = (column: Column): Column => {
    if (column instanceof Float64Array) return pickNumbers(column, indexes);
    const picked = new Array<unknown>(indexes.length);
    for (let at = 0; at < indexes.length; at++) picked[at] = column[indexes[at]];
    return picked;
  };
  return { length: indexes.length, columns: rows.columns.map(pick) };
}

/** One or more sets of rows with the same fields, end to end. */
export function concatRows(parts: readonly Rows[]): Rows {
  if (parts.length === 1) return parts[0];
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const columns = parts[0].columns.map((first, at) => {
    const joined: Column = first instanceof Float64Array ? new Float64Array(length) : new Array<unknown>(length);
    let offset = 0;
    for (const part of parts) {
      const column = part.columns[at];
      if (joined instanceof Float64Array) joined.set((column as Float64Array).subarray(0, part.length), offset);
      else for (let index = 0; index < part.length; index++) joined[offset + index] = column[index];
      offset += part.length;
    }
    return joined;
  });
  return { length, columns };
}
