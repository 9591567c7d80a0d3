import type { PlanColumn, Trigger } from "@millrace/shared/cql";
import { changesBefore, endOfInstant, reachWithin, timeAt } from "../changes.ts";
import type { Advance, Changes, Kernel, KernelContext, SynopsisSize } from "../kernel.ts";
import { boundaryAfter } from "../periods.ts";
import { Chains } from "../synopses/chains.ts";
import { RowSlots, sizeOf } from "../synopses/row-slots.ts";
import { RowSorter } from "../synopses/row-sorter.ts";
import { restoreBag, saveBag, type SavedBag } from "../synopses/saved-rows.ts";
import { gather, SlotChanges } from "../synopses/slot-changes.ts";
import { NONE, Slots } from "../synopses/slots.ts";

/** The relation just before the instant `reached`. */
interface SavedRelation extends SavedBag {
  readonly reached: number;
}

/** Rstream. While the relation is empty it skips to the next change, however many triggers lie between. */
export class SnapshotReport implements Kernel {
  readonly isRowByRow = false;
  /** A row's uses are its copies. */
  private readonly rows: RowSlots;
  private readonly present: Chains;
  private readonly sorterOf;
  private copies = 0;
  private reached = -Infinity;

  constructor(
    private readonly columns: readonly PlanColumn[],
    private readonly trigger: Trigger,
    private readonly context: KernelContext,
  ) {
    this.rows = new RowSlots(columns.map(({ type }) => type));
    this.present = new Chains(Slots.single(), this.rows);
    this.sorterOf = RowSorter.compile(columns);
  }

  get synopsis(): SynopsisSize {
    return sizeOf([this.rows]);
  }

  advance(inputs: readonly Changes[], until: number, maxRows: number): Advance {
    const { rows } = this;
    let reached = reachWithin(inputs.slice(0, 1), until, maxRows);
    const input = changesBefore(inputs[0], reached);
    const slots = rows.place(input);
    const triggerFrom = this.triggers(inputs.slice(1));
    const sorter = this.sorterOf(rows.columns);
    const output = new SlotChanges(0);
    let snapshot: Int32Array = new Int32Array(0);
    let from = 0;
    for (let time = Math.max(this.reached, this.context.startTime()); ; time++) {
      if (this.copies === 0) time = Math.max(time, timeAt(input, from));
      if (time >= reached || (time = triggerFrom(time)) >= reached) break;
      const to = endOfInstant(input, from, time);
      this.apply(slots, input.diff, from, to);
      const isStale = to > from || snapshot.length === 0;
      if (snapshot.length < this.copies) snapshot = new Int32Array(2 * this.copies);
      if (isStale) this.list(snapshot, sorter);
      from = to;
      for (let at = 0; at < this.copies; at++) output.add(time, 1, snapshot[at]);
      if (output.length >= maxRows) reached = time + 1;
    }
    this.apply(slots, input.diff, from, endOfInstant(input, from, reached - 1));
    const changes = output.finish(gather(rows.columns, output.slots, this.columns));
    rows.sweep(slots);
    this.reached = reached;
    return { output: changes, reached };
  }

  save(): SavedRelation {
    return { ...saveBag(this.rows), reached: this.reached };
  }

  restore(saved: SavedRelation): void {
    for (const slot of restoreBag(this.rows, saved)) this.present.append(0, slot);
    this.copies = saved.copies.reduce((sum, copies) => sum + copies, 0);
    this.reached = saved.reached;
  }

  private apply(slots: Int32Array, diff: Float64Array | undefined, from: number, to: number): void {
    const uses = this.rows.uses.values;
    for (let row = from; row < to; row++) {
      const slot = slots[row];
      const change = diff ? diff[row] : 1;
      if (uses[slot] === 0) this.present.append(0, slot);
      if ((uses[slot] += change) === 0) this.present.remove(0, slot);
      this.copies += change;
    }
  }

  /** Writes a slot for each copy, in the order of the values. */
  private list(snapshot: Int32Array, sorter: RowSorter): void {
    const { present } = this;
    const uses = this.rows.uses.values;
    for (let slot = present.first(0), at = 0; slot !== NONE; slot = present.next(slot)) {
      for (let copy = 0; copy < uses[slot]; copy++) snapshot[at++] = slot;
    }
    sorter.sort(snapshot, 0, this.copies);
  }

  /** Gives the first trigger at or after each of a rising series of times. */
  private triggers(sources: readonly Changes[]): (time: number) => number {
    const { trigger } = this;
    if (trigger.kind === "periods") {
      return (time) =>
        trigger.periods.reduce((first, period) => Math.min(first, boundaryAfter(period, time - 1)), Infinity);
    }
    const passed = sources.map(() => 0);
    return (time) => {
      let first = Infinity;
      for (let at = 0; at < sources.length; at++) {
        passed[at] = endOfInstant(sources[at], passed[at], time - 1);
        first = Math.min(first, timeAt(sources[at], passed[at]));
      }
      return first;
    };
  }
}
