import { precedes, sliceStamped, type Batch, type Position, type StampedRows } from "../../columns/batch.ts";

interface Receiver {
  push(batch: Batch): void;
}

/** As much of a `Port` as a hold needs. */
interface HeldPort {
  readonly queues: readonly Receiver[];
  readonly tap: { add(rows: StampedRows): void } | null;
  readonly frontier: Position;
}

/** Keeps a port's rows from some position on away from its consumers, for a moment. */
export class PortHold {
  holdsRows = false;
  private readonly held: Batch[] = [];
  /** A queue that joins the port later has been told of its true frontier, and so isn't held. */
  private readonly queues: ReadonlySet<Receiver>;

  /** No rows from `limit` on have been emitted. */
  constructor(
    private readonly port: HeldPort,
    private limit: Position,
  ) {
    this.queues = new Set(port.queues);
  }

  /** Lets nothing more through. */
  shut(): void {
    const { frontier } = this.port;
    if (precedes(frontier.time, frontier.order, this.limit)) this.limit = frontier;
  }

  pass(batch: Batch): void {
    const { limit, port } = this;
    const { length, time, order, frontier } = batch;
    const isEarly = precedes(frontier.time, frontier.order, limit);
    let count = isEarly ? length : 0;
    while (count < length && precedes(time[count], order[count], limit)) count++;
    const passed = { ...sliceStamped(batch, 0, count), frontier: isEarly ? frontier : limit };
    if (!isEarly) this.held.push({ ...sliceStamped(batch, count, length), frontier });
    this.holdsRows ||= count < length;
    port.tap?.add(passed);
    for (const queue of port.queues) queue.push(this.queues.has(queue) ? passed : batch);
  }

  release(): void {
    const { tap, queues } = this.port;
    for (const batch of this.held) {
      tap?.add(batch);
      for (const queue of queues) if (this.queues.has(queue)) queue.push(batch);
    }
  }
}
