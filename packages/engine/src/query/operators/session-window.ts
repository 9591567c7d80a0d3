import type { PlanColumn, Window } from "@millrace/shared/cql";
import type { Changes } from "../kernel.ts";
import { Chains } from "../synopses/chains.ts";
import { rowsAt } from "../synopses/saved-rows.ts";
import { NONE, Slots } from "../synopses/slots.ts";
import { PartitionedWindow, type Arrivals } from "./partitioned-window.ts";

/** All sessions have the same gap, so they close in the order of their latest elements. */
export class SessionWindow extends PartitionedWindow {
  private readonly closingOrder = new Chains(Slots.single(), this.partitions);
  private readonly closes = this.partitions.numbers();
  private readonly gapMs: number;

  constructor(columns: readonly PlanColumn[], { partitionBy, gapMs }: Extract<Window, { kind: "session" }>) {
    super(columns, partitionBy);
    this.gapMs = gapMs;
  }

  /** The open sessions in the order in which they close. Each element has the time of its session's latest. */
  save(): Changes {
    const { elements, partitions } = this;
    const sessions = this.closingOrder.membersOf([0], partitions.count);
    const slots = this.queues.membersOf(sessions, elements.count);
    const time = new Float64Array(slots.length);
    let from = 0;
    for (const session of sessions)
      time.fill(this.closes.values[session] - this.gapMs - 1, from, (from += partitions.uses.values[session]));
    return { ...rowsAt(elements, slots), time };
  }

  restore(elements: Changes): void {
    if (elements.length > 0) this.advance([elements], elements.time[elements.length - 1] + 1, Infinity);
  }

  protected nextExpiry(): number {
    const partition = this.closingOrder.first(0);
    return partition === NONE ? Infinity : this.closes.values[partition];
  }

  protected step(time: number, { elements, partitions }: Arrivals, from: number, to: number): void {
    const { closingOrder, queues, output } = this;
    while (this.nextExpiry() <= time) {
      const partition = closingOrder.first(0);
      closingOrder.remove(0, partition);
      for (let element; (element = queues.first(partition)) !== NONE; this.drop(partition, element)) {
        output.add(time, -1, element);
      }
    }
    for (let row = from; row < to; row++) {
      const partition = partitions[row];
      if (queues.first(partition) !== NONE) closingOrder.remove(0, partition);
      closingOrder.append(0, partition);
      this.closes.values[partition] = time + this.gapMs + 1;
      this.enqueue(partition, elements[row]);
      output.add(time, 1, elements[row]);
    }
  }
}
