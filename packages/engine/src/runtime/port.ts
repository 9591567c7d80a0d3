import { BEGINNING, precedes } from "../columns/batch.ts";
import type { Position, StampedRows } from "../columns/batch.ts";
import type { Stateful } from "../storage/saved.ts";
import type { PortHold } from "./cuts/port-hold.ts";
import type { Queue } from "./queue.ts";

/** Where an operator's rows go: a queue for each consumer. */
export class Port implements Stateful<Position> {
  readonly queues: Queue[] = [];
  /** A consumer that takes rows as they are emitted, so that none waits for it in a snapshot. */
  tap: { hasRoom(): boolean; add(rows: StampedRows): void } | null = null;
  /** Set while a cut is being taken. */
  hold: PortHold | null = null;
  emittedRows = 0;
  frontier: Position = BEGINNING;

  get hasRoom(): boolean {
    if (this.hold?.holdsRows) return false;
    return this.queues.every((queue) => queue.hasRoom) && this.tap?.hasRoom() !== false;
  }

  get isClosed(): boolean {
    return this.frontier.time === Infinity;
  }

  /** Whether telling of this frontier would be news. */
  isBehind(frontier: Position): boolean {
    return precedes(this.frontier.time, this.frontier.order, frontier);
  }

  emit(rows: StampedRows, frontier: Position): void {
    this.emittedRows += rows.length;
    if (this.isBehind(frontier)) this.frontier = frontier;
    if (this.hold) return this.hold.pass({ ...rows, frontier: this.frontier });
    this.tap?.add(rows);
    for (const queue of this.queues) queue.push({ ...rows, frontier: this.frontier });
  }

  save(): Position {
    return { time: this.frontier.time, order: this.frontier.order };
  }

  restore(frontier: Position): void {
    this.frontier = frontier;
  }

  /** After an edit of the job, some of it and its queues are restored and some are new. */
  align(): void {
    for (const { frontier } of this.queues) if (this.isBehind(frontier)) this.frontier = frontier;
    for (const queue of this.queues) queue.frontier = this.frontier;
  }
}
