import type { PlanColumn, Window } from "@millrace/shared/cql";
import { pickNumbers, type Rows } from "../../columns/rows.ts";
import { Chains } from "../synopses/chains.ts";
import { rowsAt, scatter } from "../synopses/saved-rows.ts";
import { SlotChanges } from "../synopses/slot-changes.ts";
import { NONE, Slots } from "../synopses/slots.ts";
import { PartitionedWindow, type Arrivals } from "./partitioned-window.ts";

interface SavedRowsWindow {
  /** Those of each partition in order of arrival, and with a range all of them. */
  readonly elements: Rows;
  /** Their timestamps, if the window has a range. */
  readonly times: Float64Array | null;
  readonly partitions: Rows;
  /** How many elements each partition has had. */
  readonly arrived: Float64Array;
}

/**
 * Elements are numbered within their partition. With `edge` the latest multiple of the slide, the window holds those
 * from edge − rows up to the edge, and later ones wait in the queue:
 *
 *   shown shown shown | waiting waiting
 *                     edge
 *
 * A partition is settled once an instant's arrivals are all queued, so one that is pushed out at once is never seen.
 */
export class RowsWindow extends PartitionedWindow {
  private readonly arrived = this.partitions.numbers();
  private readonly firstWaiting = this.partitions.links(this.elements);
  private readonly numbers = this.elements.numbers();
  private readonly ageing;

  constructor(
    columns: readonly PlanColumn[],
    private readonly window: Extract<Window, { kind: "rows" }>,
  ) {
    super(columns, window.partitionBy);
    const { elements, partitions } = this;
    this.ageing =
      window.rangeMs === null
        ? null
        : {
            stayMs: window.rangeMs + 1,
            order: new Chains(Slots.single(), elements),
            leaves: elements.numbers(),
            partitions: elements.links(partitions),
          };
  }

  save(): SavedRowsWindow {
    const { ageing, elements } = this;
    const partitions = this.partitions.used();
    const slots = ageing?.order.membersOf([0], elements.count) ?? this.queues.membersOf(partitions, elements.count);
    return {
      elements: rowsAt(elements, slots),
      times: ageing && pickNumbers(ageing.leaves.values, slots).map((leaves) => leaves - ageing.stayMs),
      partitions: rowsAt(this.partitions, partitions),
      arrived: pickNumbers(this.arrived.values, partitions),
    };
  }

  /** Sets each partition back to before its oldest element, and lets the elements arrive again. */
  restore(saved: SavedRowsWindow): void {
    const all = this.partitions.place(saved.partitions);
    const { elements, partitions } = this.place(saved.elements);
    const arrived = this.arrived.values;
    scatter(this.arrived, all, saved.arrived);
    for (const partition of partitions) arrived[partition]--;
    for (const partition of all)
      this.partitions.uses.values[partition] = Number(arrived[partition] % this.window.slide !== 0);
    for (let row = 0; row < elements.length; row++) this.admit(saved.times?.[row] ?? 0, partitions[row], elements[row]);
    for (const partition of all) this.settle(0, partition);
    this.output = new SlotChanges(0);
  }

  protected nextExpiry(): number {
    if (!this.ageing) return Infinity;
    const oldest = this.ageing.order.first(0);
    return oldest === NONE ? Infinity : this.ageing.leaves.values[oldest];
  }

  protected step(time: number, { elements, partitions }: Arrivals, from: number, to: number): void {
    const { ageing } = this;
    while (ageing && this.nextExpiry() <= time) this.dropFirst(time, ageing.partitions.values[ageing.order.first(0)]);
    for (let row = from; row < to; row++) this.admit(time, partitions[row], elements[row]);
    for (let row = from; row < to; row++) this.settle(time, partitions[row]);
  }

  private admit(time: number, partition: number, element: number): void {
    const { ageing } = this;
    const { slide } = this.window;
    this.enqueue(partition, element);
    const number = (this.numbers.values[element] = this.arrived.values[partition]++);
    if (this.firstWaiting.values[partition] === NONE) this.firstWaiting.values[partition] = element;
    // A partition in mid-slide must keep its count, even after its elements have aged away.
    if (slide > 1)
      this.partitions.uses.values[partition] += Number(number % slide === 0) - Number((number + 1) % slide === 0);
    if (!ageing) return;
    ageing.order.append(0, element);
    ageing.leaves.values[element] = time + ageing.stayMs;
    ageing.partitions.values[element] = partition;
  }

  private settle(time: number, partition: number): void {
    const { queues } = this;
    const { rows, slide } = this.window;
    const numbers = this.numbers.values;
    const edge = Math.floor(this.arrived.values[partition] / slide) * slide;
    while (queues.first(partition) !== NONE && numbers[queues.first(partition)] < edge - rows) {
      this.dropFirst(time, partition);
    }
    let waiting = this.firstWaiting.values[partition];
    for (; waiting !== NONE && numbers[waiting] < edge; waiting = queues.next(waiting))
      this.output.add(time, 1, waiting);
    this.firstWaiting.values[partition] = waiting;
  }

  private dropFirst(time: number, partition: number): void {
    const element = this.queues.first(partition);
    if (element === this.firstWaiting.values[partition])
      this.firstWaiting.values[partition] = this.queues.next(element);
    else this.output.add(time, -1, element);
    this.ageing?.order.remove(0, element);
    this.drop(partition, element);
  }
}
