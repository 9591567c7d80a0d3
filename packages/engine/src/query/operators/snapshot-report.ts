import type { PlanColumn, Trigger } from "@millrace/shared/cql";
import { changesBefore, endOfInstant, reachWithin, timeAt } from "../changes.ts";
import type { Advance, Changes, Kernel, KernelContext, SynopsisSize } from "../kernel.ts";
import { boundaryAfter } from "../periods.ts";
import { gather, SlotChanges } from "../synopses/slot-changes.ts";
import { SortedBag } from "../synopses/sorted-bag.ts";

/** Rstream. While the relation is empty it skips to the next change, however many triggers lie between. */
export class SnapshotReport implements Kernel {
  readonly isRowByRow = false;
  private readonly bag: SortedBag;
  private reached = -Infinity;

  constructor(
    private readonly columns: readonly PlanColumn[],
    private readonly trigger: Trigger,
    private readonly context: KernelContext,
  ) {
    this.bag = new SortedBag(columns);
  }

  get synopsis(): SynopsisSize {
    return this.bag.size;
  }

  advance(inputs: readonly Changes[], until: number, maxRows: number): Advance {
    const { bag } = this;
    let reached = reachWithin(inputs.slice(0, 1), until, maxRows);
    const input = changesBefore(inputs[0], reached);
    const slots = bag.rows.place(input);
    const triggerFrom = this.triggers(inputs.slice(1));
    const sort = bag.sorter();
    const output = new SlotChanges(0);
    let snapshot: Int32Array | null = null;
    let from = 0;
    for (let time = Math.max(this.reached, this.context.startTime()); ; time++) {
      if (bag.copies === 0) time = Math.max(time, timeAt(input, from));
      if (time >= reached || (time = triggerFrom(time)) >= reached) break;
      const to = endOfInstant(input, from, time);
      bag.apply(slots, input.diff, from, to);
      if (snapshot === null || to > from) snapshot = sort();
      from = to;
      for (let at = 0; at < bag.copies; at++) output.add(time, 1, snapshot[at]);
      if (output.length >= maxRows) reached = time + 1;
    }
    bag.apply(slots, input.diff, from, endOfInstant(input, from, reached - 1));
    const changes = output.finish(gather(bag.rows.columns, output.slots, this.columns));
    bag.rows.sweep(slots);
    this.reached = reached;
    return { output: changes, reached };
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
