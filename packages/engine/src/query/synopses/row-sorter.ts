import type { PlanColumn } from "@millrace/shared/cql";
import type { Column } from "../../columns/rows.ts";
import { byValue, compileRowOrder, type Comparator } from "./row-order.ts";

const INSERTION_SORT_ROWS = 10;

/** Sorts row numbers by the values of all columns. The sort is stable. */
export class RowSorter {
  private readonly compare: Comparator;
  /** The first column, if it is packed. */
  private readonly leading: Float64Array | null;
  /** The packed columns before the first that isn't. */
  private readonly numbers: readonly Float64Array[];
  private spare = new Int32Array(0);
  private bucketEnds = new Int32Array(0);

  private constructor(compare: Comparator, columns: readonly Column[]) {
    this.compare = compare;
    const boxedAt = columns.findIndex((column) => !(column instanceof Float64Array));
    this.numbers = (boxedAt < 0 ? columns : columns.slice(0, boxedAt)) as Float64Array[];
    this.leading = this.numbers[0] ?? null;
  }

  /** Gives a sorter for the rows of any columns of these types. */
  static compile(declared: readonly PlanColumn[]): (columns: readonly Column[]) => RowSorter {
    const order = compileRowOrder(declared, byValue(declared));
    return (columns) => new RowSorter(order(columns), columns);
  }

  /** Most rows differ in a plain number, and this part can be inlined where the compiled comparator can't. */
  order(a: number, b: number): number {
    const { numbers } = this;
    for (let at = 0; at < numbers.length; at++) {
      const column = numbers[at];
      if (column[a] < column[b]) return -1;
      if (column[a] > column[b]) return 1;
      if (column[a] !== column[b]) break;
    }
    return this.compare(a, b);
  }

  sort(rows: Int32Array, from: number, to: number): void {
    if (to - from <= INSERTION_SORT_ROWS) return this.insertionSort(rows, from, to);
    if (this.spare.length < to - from) {
      const length = Math.max(to - from, 2 * this.spare.length);
      [this.spare, this.bucketEnds] = [new Int32Array(length), new Int32Array(length + 2)];
    }
    if (this.leading) this.bucketSort(rows, from, to, this.leading);
    else this.mergeSort(rows, from, to);
  }

  /** Deals the rows into as many buckets, spaced evenly over the first column, and a last one for NULL or NaN. */
  private bucketSort(rows: Int32Array, from: number, to: number, leading: Float64Array): void {
    const { spare, bucketEnds } = this;
    const count = to - from;
    let [low, high] = [Infinity, -Infinity];
    for (let at = 0; at < count; at++) {
      const value = leading[(spare[at] = rows[from + at])];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    const scale = (count - 1) / (high - low);
    if (!(scale > 0 && scale < Infinity)) return this.mergeSort(rows, from, to);
    bucketEnds.fill(0, 0, count + 2);
    for (let at = 0; at < count; at++) bucketEnds[bucketOf(leading[spare[at]], low, scale, count) + 1]++;
    for (let bucket = 1; bucket <= count; bucket++) bucketEnds[bucket] += bucketEnds[bucket - 1];
    for (let at = 0; at < count; at++)
      rows[from + bucketEnds[bucketOf(leading[spare[at]], low, scale, count)]++] = spare[at];
    for (let bucket = 0, start = 0; bucket <= count; start = bucketEnds[bucket++]) {
      const size = bucketEnds[bucket] - start;
      if (size > INSERTION_SORT_ROWS) this.mergeSort(rows, from + start, from + start + size);
      else if (size > 1) this.insertionSort(rows, from + start, from + start + size);
    }
  }

  private mergeSort(rows: Int32Array, from: number, to: number): void {
    if (to - from <= INSERTION_SORT_ROWS) return this.insertionSort(rows, from, to);
    const { spare } = this;
    const middle = (from + to) >>> 1;
    this.mergeSort(rows, from, middle);
    this.mergeSort(rows, middle, to);
    if (this.order(rows[middle - 1], rows[middle]) <= 0) return;
    for (let at = from; at < middle; at++) spare[at - from] = rows[at];
    for (let left = 0, right = middle, place = from; left < middle - from; place++) {
      rows[place] = right < to && this.order(rows[right], spare[left]) < 0 ? rows[right++] : spare[left++];
    }
  }

  private insertionSort(rows: Int32Array, from: number, to: number): void {
    for (let next = from + 1; next < to; next++) {
      const row = rows[next];
      let place = next;
      for (; place > from && this.order(rows[place - 1], row) > 0; place--) rows[place] = rows[place - 1];
      rows[place] = row;
    }
  }
}

function bucketOf(value: number, low: number, scale: number, last: number): number {
  return value === value ? ((value - low) * scale) | 0 : last;
}
