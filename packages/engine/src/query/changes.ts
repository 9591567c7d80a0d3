import type { PlanColumn } from "@millrace/shared/cql";
import { concatRows, newColumn, sliceRows, type Column } from "../columns/rows.ts";
import { typeSpecOf } from "./fields.ts";
import type { Changes } from "./kernel.ts";

export function noChanges(columns: readonly PlanColumn[]): Changes {
  return { length: 0, columns: columns.map(({ type }) => newColumn(typeSpecOf(type), 0)), time: new Float64Array(0) };
}

/** How many of the rows are earlier than this instant. */
export function countBefore({ time, length }: Changes, instant: number): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (time[middle] < instant) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function sliceChanges(changes: Changes, from: number, to: number): Changes {
  if (from === 0 && to === changes.length) return changes;
  const { length, columns } = sliceRows(changes, from, to);
  return { length, columns, time: changes.time.subarray(from, to), diff: changes.diff?.subarray(from, to) };
}

export function changesBefore(changes: Changes, instant: number): Changes {
  return sliceChanges(changes, 0, countBefore(changes, instant));
}

/** How far a kernel can get on whole instants that hold about `maxRows` rows of each input. */
export function reachWithin(inputs: readonly Changes[], until: number, maxRows: number): number {
  const last = Math.max(1, maxRows) - 1;
  let reached = until;
  for (const { length, time } of inputs) if (last + 1 < length) reached = Math.min(reached, time[last] + 1);
  return reached;
}

/** The time of a row, or Infinity after the last. */
export function timeAt(changes: Changes, row: number): number {
  return row < changes.length ? changes.time[row] : Infinity;
}

/** The first row from this one on that is later than the instant. */
export function endOfInstant({ time, length }: Changes, from: number, instant: number): number {
  let end = from;
  while (end < length && time[end] <= instant) end++;
  return end;
}

export function diffsOf({ diff, length }: Changes): Float64Array {
  return diff ?? new Float64Array(length).fill(1);
}

export function concatChanges(parts: readonly Changes[]): Changes {
  if (parts.length === 1) return parts[0];
  const join = (pick: (part: Changes) => Float64Array): Float64Array =>
    concatRows(parts.map((part) => ({ length: part.length, columns: [pick(part)] }))).columns[0] as Float64Array;
  const { length, columns } = concatRows(parts);
  const diff = parts.some((part) => part.diff) ? join(diffsOf) : undefined;
  return { length, columns, time: join((part) => part.time), diff };
}

/** Both in time order. Within an instant, the rows of `first` come first. */
export function mergeChanges(first: Changes, second: Changes): Changes {
  if (first.length === 0) return second;
  if (second.length === 0) return first;
  if (first.time[first.length - 1] <= second.time[0]) return concatChanges([first, second]);
  const places = placesInMerge(first, second);
  const merge = (a: Column, b: Column): Column =>
    a instanceof Float64Array
      ? scatterNumbers(a, b as Float64Array, first.length, places)
      : scatterValues(a, b as unknown[], first.length, places);
  return {
    length: places.length,
    columns: first.columns.map((column, at) => merge(column, second.columns[at])),
    time: merge(first.time, second.time) as Float64Array,
    diff: first.diff || second.diff ? (merge(diffsOf(first), diffsOf(second)) as Float64Array) : undefined,
  };
}

/** Where each row of `first`, and then each of `second`, comes to lie. */
function placesInMerge({ time: a, length: split }: Changes, { time: b, length }: Changes): Int32Array {
  const places = new Int32Array(split + length);
  for (let inA = 0, inB = 0, place = 0; place < places.length; place++) {
    if (inB === length || (inA < split && a[inA] <= b[inB])) places[inA++] = place;
    else places[split + inB++] = place;
  }
  return places;
}

function scatterNumbers(a: Float64Array, b: Float64Array, split: number, places: Int32Array): Float64Array {
  const merged = new Float64Array(places.length);
  for (let row = 0; row < split; row++) merged[places[row]] = a[row];
  for (let row = split; row < places.length; row++) merged[places[row]] = b[row - split];
  return merged;
}

/** Apart from `scatterNumbers`, so that V8 sees one kind of array in each. */
function scatterValues(a: unknown[], b: unknown[], split: number, places: Int32Array): unknown[] {
  const merged = new Array<unknown>(places.length);
  for (let row = 0; row < places.length; row++) merged[places[row]] = row < split ? a[row] : b[row - split];
  return merged;
}
