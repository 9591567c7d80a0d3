import type { Field } from "../../columns/field.ts";
import { countBefore } from "../../query/changes.ts";
import { fieldsOfColumns } from "../../query/fields.ts";
import type { Changes } from "../../query/kernel.ts";
import { ChangeQueue, type Consumer, type Stage } from "./change-queue.ts";
import type { Vertex } from "./planning/shared-plan.ts";
import type { QueryContext } from "./query-context.ts";
import type { Progress, SavedOperator } from "./saving/saved-queries.ts";

/** A vertex of the shared plan at work: it has a queue for each reader. */
export abstract class Producer implements Stage {
  readonly outputs: ChangeQueue[] = [];
  readonly fields: readonly Field[];
  /** No row that it has yet to emit is earlier. */
  frontier = -Infinity;
  /** The time of the last row that it has emitted. */
  lastTime = -Infinity;
  rowsOut = 0;
  /** It waits for a newer equal to catch up with it. */
  isHeld = false;
  /** How many rows it has emitted at `lastTime`. */
  private lastTies = 0;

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

  get hasRoom(): boolean {
    for (const queue of this.outputs) if (!queue.hasRoom && queue.frontier <= this.frontier) return false;
    return true;
  }

  abstract wake(): void;

  abstract save(): SavedOperator["state"];

  /** Lets go of its inputs. */
  protected abstract detach(): void;

  connect(consumer: Consumer): ChangeQueue {
    const queue = new ChangeQueue(this.context, this.fields, this, consumer);
    queue.frontier = this.frontier;
    this.outputs.push(queue);
    return queue;
  }

  /** Whether an equal can go on from here: it has emitted nothing that this one has yet to. */
  canHandOver(twin: Producer): boolean {
    const { frontier } = this;
    if (this.lastTime < frontier) return twin.frontier <= frontier && twin.lastTime < frontier;
    // In mid-instant both must be at the same row, and only a stream's rows are sure to come in the same order.
    const isLevel = twin.frontier === frontier && twin.lastTime === frontier && twin.lastTies === this.lastTies;
    return isLevel && this.vertex.node.yields === "stream";
  }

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

  protected get progress(): Progress {
    const { frontier, lastTime, lastTies } = this;
    return { frontier, lastTime, lastTies };
  }

  protected restoreProgress({ frontier, lastTime, lastTies }: Progress): void {
    [this.frontier, this.lastTime, this.lastTies] = [frontier, lastTime, lastTies];
    if (this.isClosed) this.detach();
  }

  protected emit(rows: Changes | null, frontier: number, arrivedMs: number): void {
    if (rows && rows.length > 0) {
      const lastTime = rows.time[rows.length - 1];
      this.lastTies = (lastTime === this.lastTime ? this.lastTies : 0) + rows.length - countBefore(rows, lastTime);
      this.lastTime = lastTime;
      this.rowsOut += rows.length;
      this.context.preview?.onRows(this.vertex.id, this.fields, rows, this.vertex.node.yields === "relation");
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
