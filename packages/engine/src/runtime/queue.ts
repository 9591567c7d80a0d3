import { BEGINNING, concatStamped, noRows, positionAt, precedes, sliceStamped } from "../columns/batch.ts";
import type { Batch, Position, StampedRows } from "../columns/batch.ts";
import type { Field } from "../columns/field.ts";
import type { Stateful } from "../storage/saved.ts";
import type { PortHold } from "./cuts/port-hold.ts";
import { restoreRows, saveRows, type SavedRows } from "./durability/saved-rows.ts";

export interface QueueOptions {
  /** The rows past which the producer is held back. */
  readonly capacity: () => number;
  /** Applied to rows as they enter, once each. */
  readonly prepare?: (rows: StampedRows) => StampedRows;
  /** Its consumer orders by time alone, and so may have to see a whole instant before it can go on. */
  readonly waitsForInstants?: boolean;
}

export interface SavedQueue {
  /** As they are after `prepare`. */
  readonly rows: SavedRows;
  readonly frontier: Position;
}

/** The bounded queue between two operators. */
export class Queue implements Stateful<SavedQueue> {
  length = 0;
  frontier: Position = BEGINNING;
  private readonly parts: StampedRows[] = [];
  /** The parts before this one are gone, and so are its rows before `offset`. */
  private first = 0;
  private offset = 0;
  private readonly empty: StampedRows;

  constructor(
    private readonly fields: readonly Field[],
    private readonly options: QueueOptions,
  ) {
    this.empty = options.prepare?.(noRows(fields)) ?? noRows(fields);
  }

  /** While its rows all tie with the frontier, the consumer may be unable to take any, so more must be let in. */
  get hasRoom(): boolean {
    if (this.length < this.options.capacity()) return true;
    const { time, order } = this.head;
    return time === this.frontier.time && (this.options.waitsForInstants === true || order === this.frontier.order);
  }

  /** No row that is yet to be taken comes before this. */
  get head(): Position {
    return this.positionAfter(0);
  }

  get isClosed(): boolean {
    return this.frontier.time === Infinity;
  }

  /** When the first row's cause reached the job; Infinity if there is none. */
  get oldestArrivalMs(): number {
    return this.length === 0 ? Infinity : this.parts[this.first].arrivedMs[this.offset];
  }

  /** The first rows as they were pushed, without copying: those of `rows` from `from` on. The queue mustn't be empty. */
  get firstPart(): { rows: StampedRows; from: number } {
    return { rows: this.parts[this.first], from: this.offset };
  }

  push(batch: Batch): void {
    if (precedes(batch.frontier.time, batch.frontier.order, this.frontier))
      throw new Error("A frontier moved backwards");
    this.frontier = batch.frontier;
    const rows = batch.length > 0 ? (this.options.prepare?.(batch) ?? batch) : batch;
    if (rows.length === 0) return;
    this.parts.push(rows);
    this.length += rows.length;
  }

  /** The position of the row after the first `count`, or the frontier. */
  positionAfter(count: number): Position {
    let index = this.offset + count;
    for (let at = this.first; at < this.parts.length; at++) {
      const part = this.parts[at];
      if (index < part.length) return positionAt(part, index);
      index -= part.length;
    }
    return this.frontier;
  }

  /** The first rows, up to `limit`. They stay in the queue. */
  peek(limit: number): StampedRows {
    const slices: StampedRows[] = [];
    let wanted = Math.min(limit, this.length);
    for (let at = this.first, from = this.offset; wanted > 0; at++, from = 0) {
      const to = Math.min(this.parts[at].length, from + wanted);
      slices.push(sliceStamped(this.parts[at], from, to));
      wanted -= to - from;
    }
    return slices.length === 0 ? this.empty : concatStamped(slices);
  }

  drop(count: number): void {
    this.length -= count;
    this.offset += count;
    const { parts } = this;
    while (this.first < parts.length && this.offset >= parts[this.first].length)
      this.offset -= parts[this.first++].length;
    if (2 * this.first < parts.length) return;
    parts.splice(0, this.first);
    this.first = 0;
  }

  save(): SavedQueue {
    const { time, order } = this.frontier;
    return { rows: saveRows(this.fields, this.peek(Infinity)), frontier: { time, order } };
  }

  restore({ rows, frontier }: SavedQueue): void {
    this.frontier = frontier;
    this.length = rows.length;
    if (rows.length > 0) this.parts.push(restoreRows(rows));
  }
}

/** Where an operator's rows go: a queue for each consumer. */
export class Port implements Stateful<Position> {
  readonly queues: Queue[] = [];
  /** A consumer that takes rows as they are emitted, so that none waits for it in a snapshot. */
  tap: { hasRoom(): boolean; add(rows: StampedRows): void } | null = null;
  /** Set while a cut is being taken. */
  hold: PortHold | null = null;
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
