import type { AggregateNode, Aggregation, SqlType } from "@millrace/shared/cql";
import { newColumn, pickNumbers, type Column, type Rows } from "../../columns/rows.ts";
import type { Saved } from "../../storage/saved.ts";
import { typeSpecOf } from "../fields.ts";
import { isFirstInFirstOut, isInsertOnly, isReplacedWhole } from "../deletions.ts";
import { RowSlots } from "../synopses/row-slots.ts";
import { scatter, valuesAt } from "../synopses/saved-rows.ts";
import type { PerSlot, Slots } from "../synopses/slots.ts";
import { isPackedType, ORDERS } from "../synopses/values.ts";
import { Counter, type Accumulator, type Feed, type GroupedRows } from "./accumulator.ts";
import { HeapExtreme, RunningExtreme } from "./extremes.ts";
import { GroupValues } from "./group-values.ts";
import { Moments } from "./moments.ts";
import { QueueExtreme } from "./queue-extreme.ts";
import type { GroupList, HeldValues } from "./saved-groups.ts";

/** A call's rows, and the groups that they close, in order. */
export interface Closings extends GroupedRows, Rows {
  readonly diff: Float64Array;
  readonly closed: Int32Array;
  /** Set for each closing at which an aggregation's value differs from the one before. */
  readonly changed: Uint8Array;
}

export interface SavedAggregation {
  /** Each group's present value. */
  readonly results: Column;
  /** Each group's rows, for a subquery that stands for one value. */
  readonly rowCounts: Float64Array | null;
  readonly distinct: HeldValues | null;
  readonly accumulated: Saved;
}

/** One aggregation of an Aggregate: which rows count for it, its accumulator, and its latest value in each group. */
export class AggregationState {
  /** The values that it holds beyond one for each group. */
  readonly held: RowSlots[] = [];
  private readonly argument: SqlType | null;
  private readonly accumulator: Accumulator;
  private readonly distinct: GroupValues | null = null;
  private readonly rowCounts: PerSlot<Float64Array> | null;
  private readonly latest: PerSlot<Column>;

  constructor(
    node: AggregateNode,
    readonly aggregation: Aggregation,
    private readonly type: SqlType,
    groups: Slots,
  ) {
    const name = aggregation.function;
    const argument = (this.argument =
      aggregation.argument === null ? null : node.input.columns[aggregation.argument].type);
    this.latest = groups.column(type);
    this.rowCounts = name === "single" ? groups.numbers() : null;
    if (argument && aggregation.distinct && name !== "min" && name !== "max")
      this.distinct = this.hold(new GroupValues(groups, argument));
    if (name === "count" || argument === null) this.accumulator = new Counter(groups);
    else if (name === "min" || name === "max" || name === "single") {
      const direction = name === "max" ? -1 : 1;
      if (isInsertOnly(node.input) || isReplacedWhole(node.input)) {
        this.accumulator = new RunningExtreme(groups, argument, direction);
      } else if (isFirstInFirstOut(node.input)) {
        this.accumulator = new QueueExtreme(groups, this.hold(new RowSlots([argument], false)), argument, direction);
      } else
        this.accumulator = new HeapExtreme(groups, this.hold(new GroupValues(groups, argument)), argument, direction);
    } else this.accumulator = new Moments(groups, name, argument, type);
  }

  /** The group's value after each closing, and then its value before each. */
  advance(closings: Closings, fail: Feed["fail"]): Column {
    const { length, groups, closes, columns, diff, closed } = closings;
    const { argument, filter } = this.aggregation;
    const values = argument === null ? diff : columns[argument];
    const results = newColumn(typeSpecOf(this.type), 2 * closed.length);
    const weights = filter === null ? diff : whereTrue(diff, columns[filter] as Float64Array, length);
    const feed = { length, groups, closes, values, weights, results, fail };
    if (this.distinct) feed.weights = this.distinct.distinctWeights(feed);
    if (this.rowCounts) refuseSeveral(feed, this.rowCounts.values);
    if (this.argument?.nullable) feed.weights = wherePresent(feed, isPackedType(this.argument));
    this.accumulator.accumulate(feed);
    if (results instanceof Float64Array) recallNumbers(results, this.latest.values as Float64Array, closings);
    else this.recallValues(results, closings);
    return results;
  }

  save(groups: GroupList): SavedAggregation {
    return {
      results: valuesAt(this.latest.values, groups.slots),
      rowCounts: this.rowCounts && pickNumbers(this.rowCounts.values, groups.slots),
      distinct: this.distinct?.save(groups) ?? null,
      accumulated: this.accumulator.save(groups),
    };
  }

  restore({ results, rowCounts, distinct, accumulated }: SavedAggregation, groups: Int32Array): void {
    scatter(this.latest, groups, results);
    if (this.rowCounts && rowCounts) scatter(this.rowCounts, groups, rowCounts);
    if (distinct) this.distinct?.restore(distinct, groups);
    this.accumulator.restore(accumulated, groups);
  }

  private hold<Held extends RowSlots>(values: Held): Held {
    this.held.push(values);
    return values;
  }

  private recallValues(results: unknown[], { closed, changed }: Closings): void {
    const latest = this.latest.values as unknown[];
    const order = ORDERS[this.type.kind];
    for (let place = 0; place < closed.length; place++) {
      const before = (results[closed.length + place] = latest[closed[place]]);
      const after = (latest[closed[place]] = results[place]);
      if (before === after) continue;
      if (before === null || after === null || order(before as never, after as never) !== 0) changed[place] = 1;
    }
  }
}

function recallNumbers(results: Float64Array, latest: Float64Array, { closed, changed }: Closings): void {
  for (let place = 0; place < closed.length; place++) {
    const before = (results[closed.length + place] = latest[closed[place]]);
    const after = (latest[closed[place]] = results[place]);
    if (before !== after && (before === before || after === after)) changed[place] = 1;
  }
}

function whereTrue(weights: Float64Array, filter: Float64Array, length: number): Float64Array {
  const kept = new Float64Array(length);
  for (let row = 0; row < length; row++) if (filter[row] === 1) kept[row] = weights[row];
  return kept;
}

function wherePresent({ length, weights, values }: Feed, isPacked: boolean): Float64Array {
  if (!(isPacked ? (values as Float64Array).includes(NaN) : (values as unknown[]).includes(null))) return weights;
  const kept = weights.slice(0, length);
  for (let row = 0; row < length; row++) if (isPacked ? Number.isNaN(values[row]) : values[row] === null) kept[row] = 0;
  return kept;
}

function refuseSeveral({ length, groups, closes, weights, fail }: Feed, counts: Float64Array): void {
  for (let row = 0, place = 0; row < length; place += closes[row++]) {
    const count = (counts[groups[row]] += weights[row]);
    if (closes[row] && count > 1) fail(place, `A subquery that stands for one value has ${count} rows`);
  }
}
