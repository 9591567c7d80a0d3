import type { Field } from "../../columns/field.ts";
import { fieldsOfColumns } from "../../query/fields.ts";
import type { Changes } from "../../query/kernel.ts";
import { ChangeQueue, type Consumer, type Stage } from "./change-queue.ts";
import type { Vertex } from "./planning/shared-plan.ts";
import type { QueryContext } from "./query-context.ts";

/** A vertex of the shared plan at work: it has a queue for each reader. */
export abstract class Producer implements Stage {
  readonly outputs: ChangeQueue[] = [];
  readonly fields: readonly Field[];
  /** No row that it has yet to emit is earlier. */
  frontier = -Infinity;
  /** The time of the last row that it has emitted. */
  lastTime = -Infinity;
  rowsOut = 0;

  constructor(
    protected readonly context: QueryContext,
    readonly vertex: Vertex,
  ) {
    this.fields = fieldsOfColumns(vertex.node.columns);
  }

  get isClosed(): boolean {
    return this.frontier === Infinity;
  }

  /** Its first instant. Read it only once the job's clock has started. */
  get startTime(): number {
    return Math.max(this.vertex.startTime, this.context.start as number);
  }

  protected get hasRoom(): boolean {
    for (const queue of this.outputs) if (!queue.hasRoom) return false;
    return true;
  }

  abstract wake(): void;

  /** Lets go of its inputs. */
  protected abstract detach(): void;

  connect(consumer: Consumer): ChangeQueue {
    const queue = new ChangeQueue(this.context, this.fields, this, consumer);
    queue.frontier = this.frontier;
    this.outputs.push(queue);
    return queue;
  }

  /** Gives its readers to an equal that has emitted exactly as much. */
  handOver(twin: Producer): void {
    for (const queue of this.outputs) queue.producer = twin;
    twin.outputs.push(...this.outputs.splice(0));
  }

  close(arrivedMs: number): void {
    if (this.isClosed) return;
    this.emit(null, Infinity, arrivedMs);
    this.detach();
    this.context.noteClosed();
  }

  protected emit(rows: Changes | null, frontier: number, arrivedMs: number): void {
    if (rows && rows.length > 0) {
      this.lastTime = rows.time[rows.length - 1];
      this.rowsOut += rows.length;
    }
    this.frontier = Math.max(this.frontier, frontier);
    for (const queue of this.outputs) queue.push(rows, this.frontier, arrivedMs);
  }
}

/** Takes a queue away from its producer, with the rows that are in it. */
export function disconnect(queue: ChangeQueue): void {
  const producer = queue.producer as Producer;
  const at = producer.outputs.indexOf(queue);
  if (at >= 0) producer.outputs.splice(at, 1);
  queue.drop(queue.length);
}
