import { BEGINNING, concatStamped, noRows, positionAt, precedes, sliceStamped } from "../columns/batch.ts";
import type { Batch, Position, StampedRows } from "../columns/batch.ts";
import type { Field } from "../columns/field.ts";
import type { Stateful } from "../storage/saved.ts";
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
  takenRows = 0;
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

  get fill(): number {
    return this.length / this.options.capacity();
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
    this.takenRows += count;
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
