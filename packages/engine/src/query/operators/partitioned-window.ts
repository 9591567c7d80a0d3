import type { PlanColumn } from "@millrace/shared/cql";
import type { Rows } from "../../columns/rows.ts";
import { changesBefore, endOfInstant, reachWithin, timeAt } from "../changes.ts";
import type { Advance, Changes, Kernel, SynopsisSize } from "../kernel.ts";
import { Chains } from "../synopses/chains.ts";
import { RowSlots, sizeOf } from "../synopses/row-slots.ts";
import { gather, SlotChanges } from "../synopses/slot-changes.ts";

/** The elements of a call, with the slot of each and of its partition. */
export interface Arrivals {
  readonly elements: Int32Array;
  readonly partitions: Int32Array;
}

/** What row and session windows share: a queue of elements for each partition, and the walk through the instants. */
export abstract class PartitionedWindow implements Kernel {
  readonly isRowByRow = false;
  protected readonly elements: RowSlots;
  /** A partition has a use for each element in its queue. */
  protected readonly partitions: RowSlots;
  protected readonly queues: Chains;
  protected output = new SlotChanges(0);
  private droppedElements: number[] = [];
  private emptiedPartitions: number[] = [];

  constructor(
    private readonly columns: readonly PlanColumn[],
    private readonly partitionBy: readonly number[],
  ) {
    const types = columns.map(({ type }) => type);
    this.elements = new RowSlots(types, false);
    this.partitions = new RowSlots(partitionBy.map((at) => types[at]));
    this.queues = new Chains(this.partitions, this.elements);
  }

  get synopsis(): SynopsisSize {
    return sizeOf([this.elements], [this.partitions]);
  }

  advance(inputs: readonly Changes[], until: number, maxRows: number): Advance {
    let reached = reachWithin(inputs, until, maxRows);
    const input = changesBefore(inputs[0], reached);
    const arrivals = this.place(input);
    const output = (this.output = new SlotChanges(2 * input.length));
    let from = 0;
    for (let time; (time = Math.min(timeAt(input, from), this.nextExpiry())) < reached;) {
      const to = endOfInstant(input, from, time);
      this.step(time, arrivals, from, to);
      from = to;
      if (output.length >= 2 * maxRows) reached = time + 1;
    }
    const changes = output.finish(gather(this.elements.columns, output.slots, this.columns));
    this.elements.sweep(this.droppedElements, arrivals.elements.subarray(from));
    this.partitions.sweep(this.emptiedPartitions, arrivals.partitions.subarray(from));
    [this.droppedElements, this.emptiedPartitions, this.output] = [[], [], new SlotChanges(0)];
    return { output: changes, reached };
  }

  /** The next instant at which an element leaves by age, or Infinity. */
  protected abstract nextExpiry(): number;

  /** Deals with one instant, and its arrivals from `from` to `to`. */
  protected abstract step(time: number, arrivals: Arrivals, from: number, to: number): void;

  protected place(rows: Rows): Arrivals {
    return { elements: this.elements.place(rows), partitions: this.partitions.place(rows, this.partitionBy) };
  }

  protected enqueue(partition: number, element: number): void {
    this.queues.append(partition, element);
    this.elements.uses.values[element] = 1;
    this.partitions.uses.values[partition]++;
  }

  protected drop(partition: number, element: number): void {
    this.queues.remove(partition, element);
    this.elements.uses.values[element] = 0;
    this.droppedElements.push(element);
    if (--this.partitions.uses.values[partition] === 0) this.emptiedPartitions.push(partition);
  }
}
