import { performance } from "node:perf_hooks";
import { noRows } from "../../columns/batch.ts";
import type { Field } from "../../columns/field.ts";
import { concatChanges, countBefore, sliceChanges } from "../../query/changes.ts";
import type { Changes } from "../../query/kernel.ts";
import type { Waiting } from "../../query/scheduling/schedulable.ts";
import { saveChanges } from "../../query/synopses/saved-rows.ts";
import type { QueryContext } from "./query-context.ts";
import { rowBytesOf } from "./row-bytes.ts";
import type { SavedQueue } from "./saving/saved-queries.ts";

/** One end of a queue. */
export interface Stage {
  /** A queue of its has changed, so it may be able to work. */
  wake(): void;
}

export interface Consumer extends Stage {
  /** It can take no row until it has all of that row's instant. */
  readonly needsInstants: boolean;
  /** For now it can take no row that is later than this. */
  readonly lastInstant: number;
}

interface Part {
  readonly rows: Changes;
  arrivedMs: number;
}

/**
 * The bounded queue between two query operators. Its bound gives way only to rows that the consumer must wait out, which
 * is what rules out a deadlock: the operator that is furthest behind can always go on.
 */
export class ChangeQueue {
  length = 0;
  /** No row that is yet to come is earlier. */
  frontier = -Infinity;
  readonly rowBytes: number;
  private frontierArrivedMs = 0;
  private readonly parts: Part[] = [];
  /** The parts before this one are gone, and so are its rows before `offset`. */
  private first = 0;
  private offset = 0;
  private readonly empty: Changes;

  constructor(
    private readonly context: QueryContext,
    fields: readonly Field[],
    public producer: Stage,
    readonly consumer: Consumer,
  ) {
    this.rowBytes = rowBytesOf(fields);
    this.empty = noRows(fields);
  }

  get hasRoom(): boolean {
    if (this.length < this.context.settings.queueRows) return true;
    const { head, consumer } = this;
    return (consumer.needsInstants && head === this.frontier) || head > consumer.lastInstant;
  }

  get fill(): number {
    return this.length / this.context.settings.queueRows;
  }

  /** No row that is yet to be taken is earlier. */
  get head(): number {
    return this.length === 0 ? this.frontier : this.parts[this.first].rows.time[this.offset];
  }

  /** When the cause of the first row, or else of the frontier, reached the job. */
  get oldestArrivalMs(): number {
    return this.length === 0 ? this.frontierArrivedMs : this.parts[this.first].arrivedMs;
  }

  /** How many rows can be taken without copying. */
  get firstPartLength(): number {
    return this.length === 0 ? 0 : this.parts[this.first].rows.length - this.offset;
  }

  /** A producer that has taken the queue over may be behind it at first, and repeat what it already had. */
  push(emitted: Changes | null, frontier: number, arrivedMs: number): void {
    const repeats = emitted && emitted.length > 0 && emitted.time[0] < this.frontier;
    const rows = repeats ? sliceChanges(emitted, countBefore(emitted, this.frontier), emitted.length) : emitted;
    if (frontier > this.frontier) {
      // Rows that only waited for the end of their instant count as arriving with it: no scheduler could help them.
      if (this.consumer.needsInstants && this.head === this.frontier)
        for (let at = this.first; at < this.parts.length; at++) this.parts[at].arrivedMs = arrivedMs;
      this.frontier = frontier;
      this.frontierArrivedMs = arrivedMs;
    }
    if (rows && rows.length > 0) {
      this.parts.push({ rows, arrivedMs });
      this.length += rows.length;
      this.context.meter.queued(rows.length * this.rowBytes);
    }
    this.consumer.wake();
  }

  /** The time of the row after the first `count`, or the frontier. */
  timeAfter(count: number): number {
    if (count >= this.length) return this.frontier;
    let [at, index] = [this.first, this.offset + count];
    while (index >= this.parts[at].rows.length) index -= this.parts[at++].rows.length;
    return this.parts[at].rows.time[index];
  }

  /** The first rows that are before `until`, up to `limit`. They stay in the queue. */
  peek(until: number, limit = Infinity): Changes {
    const slices: Changes[] = [];
    for (let at = this.first, from = this.offset, wanted = limit; at < this.parts.length; at++, from = 0) {
      const { rows } = this.parts[at];
      const to = Math.min(countBefore(rows, until), from + wanted);
      if (to > from) slices.push(sliceChanges(rows, from, to));
      wanted -= to - from;
      if (to < rows.length || wanted === 0) break;
    }
    return slices.length === 0 ? this.empty : concatChanges(slices);
  }

  drop(count: number): void {
    if (count === 0) return;
    const { parts } = this;
    this.length -= count;
    this.offset += count;
    while (this.first < parts.length && this.offset >= parts[this.first].rows.length)
      this.offset -= parts[this.first++].rows.length;
    if (2 * this.first >= parts.length) {
      parts.splice(0, this.first);
      this.first = 0;
    }
    this.context.meter.queued(-count * this.rowBytes);
    this.producer.wake();
  }

  save(): SavedQueue {
    const parts = this.parts
      .slice(this.first)
      .map(({ rows }, at) => saveChanges(sliceChanges(rows, at === 0 ? this.offset : 0, rows.length)));
    return { parts, frontier: this.frontier };
  }

  restore({ parts, frontier }: SavedQueue): void {
    const arrivedMs = performance.now();
    this.frontier = -Infinity;
    for (const rows of parts) this.push(rows, -Infinity, arrivedMs);
    this.push(null, frontier, arrivedMs);
  }

  *waiting(): Iterable<Waiting> {
    for (let at = this.first, from = this.offset; at < this.parts.length; at++, from = 0)
      yield { rows: this.parts[at].rows.length - from, arrivedMs: this.parts[at].arrivedMs };
  }
}
