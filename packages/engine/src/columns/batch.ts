import type { Field } from "./field.ts";
import { concatRows, newColumn, pickRows, sliceRows, type Rows } from "./rows.ts";

/** A place in the serial order of a job's events: by time, then by order key. */
export interface Position {
  readonly time: number;
  readonly order: number;
}

export const BEGINNING: Position = { time: -Infinity, order: -Infinity };
export const END: Position = { time: Infinity, order: Infinity };

/** An order key is `source × ORDERS_PER_SOURCE + arrival number`, which is exact for MAX_SOURCES sources. */
export const ORDERS_PER_SOURCE = 2 ** 45;
export const MAX_SOURCES = 255;

/** Rows in serial order, each with its place in that order. A derived row keeps the stamps of its cause. */
export interface StampedRows extends Rows {
  readonly time: Float64Array;
  readonly order: Float64Array;
  /** When the row's cause reached the job, on the run's clock. It feeds latency figures and never results. */
  readonly arrivedMs: Float64Array;
  /** For a relation's changes, 1 or −1 a row. Absent on a stream. */
  readonly diff?: Float64Array;
}

/** The one currency between operators. It may be empty, or end in mid-instant. */
export interface Batch extends StampedRows {
  /** No later row of this stream comes before this position. */
  readonly frontier: Position;
}

export function precedes(time: number, order: number, position: Position): boolean {
  return time < position.time || (time === position.time && order < position.order);
}

export function earlier(a: Position, b: Position): Position {
  return precedes(b.time, b.order, a) ? b : a;
}

export function positionAt(rows: StampedRows, index: number): Position {
  return { time: rows.time[index], order: rows.order[index] };
}

export function noRows(fields: readonly Field[]): StampedRows {
  const none = new Float64Array(0);
  return { length: 0, columns: fields.map(({ type }) => newColumn(type, 0)), time: none, order: none, arrivedMs: none };
}

export function sliceStamped(rows: StampedRows, from: number, to: number): StampedRows {
  return from === 0 && to === rows.length ? rows : unflatten(sliceRows(flatten(rows), from, to), rows);
}

export function pickStamped(rows: StampedRows, indexes: ArrayLike<number>): StampedRows {
  return unflatten(pickRows(flatten(rows), indexes), rows);
}

export function concatStamped(parts: readonly StampedRows[]): StampedRows {
  return parts.length === 1 ? parts[0] : unflatten(concatRows(parts.map(flatten)), parts[0]);
}

/** Gives each row the stamps of its cause. Without `causes`, row i comes from row i. */
export function stampFrom(rows: Rows, source: StampedRows, causes?: ArrayLike<number>): StampedRows {
  const stamps = { ...source, columns: [] };
  return { ...(causes ? pickStamped(stamps, causes) : stamps), length: rows.length, columns: rows.columns };
}

function flatten({ length, columns, time, order, arrivedMs, diff }: StampedRows): Rows {
  return { length, columns: [...columns, time, order, arrivedMs, ...(diff ? [diff] : [])] };
}

function unflatten({ length, columns }: Rows, like: StampedRows): StampedRows {
  const width = like.columns.length;
  const [time, order, arrivedMs, diff] = columns.slice(width) as Float64Array[];
  return { length, columns: columns.slice(0, width), time, order, arrivedMs, diff };
}
