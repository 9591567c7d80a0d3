import type { AggregateNode, Span } from "@millrace/shared/cql";
import { valueAt, type Column } from "../../columns/rows.ts";
import { AggregationState, type Closings, type SavedAggregation } from "../aggregates/aggregation-state.ts";
import { GroupList } from "../aggregates/saved-groups.ts";
import { changesBefore, concatChanges, diffsOf, noChanges, reachWithin, timeAt } from "../changes.ts";
import { fieldsOfColumns } from "../fields.ts";
import type { Advance, Changes, Kernel, KernelContext, SynopsisSize } from "../kernel.ts";
import { RowSlots, sizeOf } from "../synopses/row-slots.ts";
import { restoreBag, saveBag, type SavedBag } from "../synopses/saved-rows.ts";
import { gather, SlotChanges } from "../synopses/slot-changes.ts";
import type { PerSlot } from "../synopses/slots.ts";
import { placeholder } from "../synopses/values.ts";

/*
 * Group By, a column at a time. A call finds each row's group, and marks the rows that close a group: its last of an
 * instant. Each aggregation then runs through all rows, and notes its value at each closing, so no state from within an
 * instant is ever seen. Last, a closing at which anything changed deletes the group's old row and inserts its new one.
 */

/** A group that has failed has no row, and is reported only when it starts to fail. */
const Showing = { nothing: 0, row: 1, failure: 2 } as const;

type Failures = Map<number, { readonly message: string; readonly at: Span }>;

interface SavedGroups {
  /** A group's copies are its rows. The one group of a query without Group By has one more, from the first instant on. */
  readonly groups: SavedBag;
  /** The places of the groups that have failed. */
  readonly failed: readonly number[];
  readonly aggregations: readonly SavedAggregation[];
}

export class Aggregate implements Kernel {
  readonly isRowByRow = false;
  /** A group's uses are its rows. */
  private readonly groups: RowSlots;
  private readonly showing: PerSlot<Int32Array>;
  private readonly lastClosed: PerSlot<Float64Array>;
  private readonly states: AggregationState[];
  private readonly nothing: Changes;
  private owesFirstRow: boolean;

  constructor(
    private readonly node: AggregateNode,
    private readonly context: KernelContext,
  ) {
    const { groupBy, aggregations, columns, input } = node;
    this.groups = new RowSlots(groupBy.map((at) => input.columns[at].type));
    this.showing = this.groups.integers();
    this.lastClosed = this.groups.numbers(NaN);
    this.states = aggregations.map(
      (aggregation, at) => new AggregationState(node, aggregation, columns[groupBy.length + at].type, this.groups),
    );
    this.nothing = noChanges(columns);
    this.owesFirstRow = groupBy.length === 0;
  }

  get synopsis(): SynopsisSize {
    return sizeOf([this.groups, ...this.states.flatMap(({ held }) => held)]);
  }

  advance(inputs: readonly Changes[], until: number, maxRows: number): Advance {
    const reached = reachWithin(inputs, until, maxRows);
    let input = changesBefore(inputs[0], reached);
    if (this.owesFirstRow && Math.min(this.context.startTime(), timeAt(input, 0)) < reached) {
      input = this.withOpeningRow(input);
    }
    return { output: input.length === 0 ? this.nothing : this.apply(input), reached };
  }

  save(): SavedGroups {
    const list = new GroupList(this.groups);
    const { slots } = list;
    const failed: number[] = [];
    for (let place = 0; place < slots.length; place++)
      if (this.showing.values[slots[place]] === Showing.failure) failed.push(place);
    return { groups: saveBag(this.groups, slots), failed, aggregations: this.states.map((state) => state.save(list)) };
  }

  restore({ groups, failed, aggregations }: SavedGroups): void {
    const slots = restoreBag(this.groups, groups);
    for (const slot of slots) this.showing.values[slot] = Showing.row;
    for (const place of failed) this.showing.values[slots[place]] = Showing.failure;
    this.states.forEach((state, at) => state.restore(aggregations[at], slots));
    this.owesFirstRow &&= groups.length === 0;
  }

  /** Without Group By there is one group for ever. A row that counts for nothing makes it close at the first instant. */
  private withOpeningRow(input: Changes): Changes {
    this.owesFirstRow = false;
    const [group] = this.groups.place({ length: 1, columns: [] });
    this.groups.uses.values[group] = 1;
    const columns = input.columns.map((column, at) =>
      column instanceof Float64Array ? new Float64Array(1) : [placeholder(this.node.input.columns[at].type)],
    );
    const time = Float64Array.of(Math.min(this.context.startTime(), timeAt(input, 0)));
    return concatChanges([{ length: 1, columns, time, diff: new Float64Array(1) }, input]);
  }

  private apply(input: Changes): Changes {
    const { node } = this;
    const closings = this.findClosings(input);
    const failures: Failures = new Map();
    const results = this.states.map((state) =>
      state.advance(closings, (place, message) => failures.set(place, { message, at: state.aggregation.at })),
    );
    const output = this.emit(input, closings, failures);
    const columns: Column[] = [
      ...gather(this.groups.columns, output.slots, node.columns),
      ...gather(results, output.details, node.columns, node.groupBy.length),
    ];
    this.groups.sweep(closings.closed);
    return output.finish(columns);
  }

  private findClosings(input: Changes): Closings {
    const { length, columns, time } = input;
    const groups = this.groups.place(input, this.node.groupBy);
    const lastClosed = this.lastClosed.values;
    const closes = new Uint8Array(length);
    const closed = new Int32Array(length);
    let first = length;
    for (let row = length - 1; row >= 0; row--) {
      if (lastClosed[groups[row]] === time[row]) continue;
      lastClosed[groups[row]] = time[row];
      closes[row] = 1;
      closed[--first] = groups[row];
    }
    const changed = new Uint8Array(length - first);
    return { length, columns, groups, closes, diff: diffsOf(input), closed: closed.subarray(first), changed };
  }

  /** A change's detail is the place of its values among the results. */
  private emit({ time }: Changes, closings: Closings, failures: Failures): SlotChanges {
    const { length, groups, closes, diff, closed, changed } = closings;
    const uses = this.groups.uses.values;
    const showing = this.showing.values;
    const mayFail = failures.size > 0;
    const output = new SlotChanges(2 * closed.length);
    for (let row = 0, place = 0; row < length; place += closes[row++]) {
      const group = groups[row];
      uses[group] += diff[row];
      if (!closes[row]) continue;
      const before = showing[group];
      const after =
        uses[group] === 0 ? Showing.nothing : mayFail && failures.has(place) ? Showing.failure : Showing.row;
      if (before === after && (after !== Showing.row || !changed[place])) continue;
      showing[group] = after;
      if (before === Showing.row) output.add(time[row], -1, group, closed.length + place);
      if (after === Showing.row) output.add(time[row], 1, group, place);
      else if (after === Showing.failure) this.report(time[row], group, failures, place);
    }
    return output;
  }

  private report(time: number, group: number, failures: Failures, place: number): void {
    const fields = fieldsOfColumns(this.node.groupBy.map((at) => this.node.input.columns[at]));
    const values = this.groups.columns.map((column, at) => valueAt(fields[at].type, column, group));
    const failure = failures.get(place);
    if (failure) this.context.onFailure({ ...failure, time, fields, values });
  }
}
