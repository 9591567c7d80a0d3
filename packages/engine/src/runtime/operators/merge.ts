import type { Position, StampedRows } from "../../columns/batch.ts";

/** The rows at hand from one input, and the position before which none of its later rows comes. */
export interface MergeInput {
  readonly rows: StampedRows;
  readonly bound: Position;
}

/** Merged row n is row `row[n]` of input `input[n]`. The arrays may be longer than `length`, and must not be changed. */
export interface Merged {
  readonly length: number;
  readonly input: Int32Array;
  readonly row: Int32Array;
}

let zeros = new Int32Array(0);
let counting = new Int32Array(0);

/** Puts up to `limit` rows in serial order, as far as the bounds make it certain. Ties go to the earlier input. */
export function merge(inputs: readonly MergeInput[], limit: number): Merged {
  const most = Math.min(
    limit,
    inputs.reduce((sum, { rows }) => sum + rows.length, 0),
  );
  if (inputs.length === 1) {
    if (zeros.length < most)
      [zeros, counting] = [new Int32Array(2 * most), new Int32Array(2 * most).map((_, row) => row)];
    return { length: most, input: zeros, row: counting };
  }
  const input = new Int32Array(most);
  const row = new Int32Array(most);
  const taken = new Int32Array(inputs.length);
  let length = 0;
  for (; length < most; length++) {
    let first = 0;
    let firstTime = Infinity;
    let firstOrder = Infinity;
    for (let at = 0; at < inputs.length; at++) {
      const { rows, bound } = inputs[at];
      const hasRow = taken[at] < rows.length;
      const time = hasRow ? rows.time[taken[at]] : bound.time;
      const order = hasRow ? rows.order[taken[at]] : bound.order;
      if (time > firstTime || (time === firstTime && order >= firstOrder)) continue;
      first = at;
      firstTime = time;
      firstOrder = order;
    }
    if (taken[first] === inputs[first].rows.length) break;
    input[length] = first;
    row[length] = taken[first]++;
  }
  return { length, input, row };
}

/** How many rows of each input are among the first `length` merged ones. */
export function countByInput(merged: Pick<Merged, "input">, inputs: number, length: number): number[] {
  if (inputs === 1) return [length];
  const counts = new Array<number>(inputs).fill(0);
  for (let at = 0; at < length; at++) counts[merged.input[at]]++;
  return counts;
}
