import type { PlanColumn, Period } from "@millrace/shared/cql";
import { pickNumbers, pickRows, type Column } from "../../columns/rows.ts";
import { changesBefore, concatChanges, mergeChanges, noChanges, reachWithin, sliceChanges } from "../changes.ts";
import type { Advance, Changes, Kernel, SynopsisSize } from "../kernel.ts";
import { boundaryBeyond } from "../periods.ts";
import { ChunkQueue } from "../synopses/chunk-queue.ts";

/** A stream's elements as the insertions of a relation. */
export const UNBOUNDED_WINDOW: Kernel = {
  isRowByRow: true,
  synopsis: { rows: 0, sizeBytes: 0 },
  advance: ([input], until) => ({ output: input, reached: until }),
};

interface SavedTimeWindow {
  /** The elements in order of arrival, each with the time at which it leaves. */
  readonly elements: readonly Changes[];
  /** For the last of them, which wait for a boundary: when each enters. */
  readonly enters: Float64Array;
}

/**
 * Range and Slide. When an element enters and leaves follows from its timestamp, and both keep the stream's order. So
 * each chunk is queued twice, under those two times, and the output is a merge of the queues.
 */
export class TimeWindow implements Kernel {
  readonly isRowByRow = false;
  private readonly entering: ChunkQueue;
  private readonly leaving: ChunkQueue;
  private readonly nothing: Changes;

  constructor(
    columns: readonly PlanColumn[],
    private readonly rangeMs: number,
    private readonly slide: Period | null,
  ) {
    this.nothing = noChanges(columns);
    this.entering = new ChunkQueue([]);
    this.leaving = new ChunkQueue(columns);
  }

  get synopsis(): SynopsisSize {
    return { rows: this.leaving.rows, sizeBytes: this.leaving.sizeBytes + this.entering.sizeBytes };
  }

  advance(inputs: readonly Changes[], until: number, maxRows: number): Advance {
    const { entering, leaving } = this;
    const reached = Math.min(
      reachWithin(inputs, until, maxRows),
      entering.timeAt(maxRows) + 1,
      leaving.timeAt(maxRows) + 1,
    );
    const arrivals = changesBefore(inputs[0], reached);
    if (arrivals.length > 0 && this.slide) this.queueForSlide(arrivals, this.slide);
    else if (arrivals.length > 0) this.queueForRange(arrivals);
    const insertions = this.slide ? entering.takeBefore(reached) : arrivals.length > 0 ? [arrivals] : [];
    return { output: this.merge(leaving.takeBefore(reached), insertions), reached };
  }

  save(): SavedTimeWindow {
    const waiting = this.entering.chunks().map(({ length, time }) => ({ length, columns: [], time }));
    const enters = waiting.length > 0 ? concatChanges(waiting).time : new Float64Array(0);
    return { elements: this.leaving.chunks(), enters };
  }

  restore({ elements, enters }: SavedTimeWindow): void {
    let toEnter = enters.length - elements.reduce((sum, { length }) => sum + length, 0);
    for (const chunk of elements) {
      this.leaving.push(chunk);
      const from = Math.max(0, -toEnter);
      toEnter += chunk.length;
      if (toEnter <= 0) continue;
      const { length, columns } = sliceChanges(chunk, from, chunk.length);
      this.entering.push({ length, columns, time: enters.subarray(toEnter - length, toEnter) });
    }
  }

  private merge(deletions: Changes[], insertions: Changes[]): Changes {
    if (deletions.length === 0) return insertions.length === 0 ? this.nothing : concatChanges(insertions);
    const last = deletions[deletions.length - 1];
    const asDeleted = ({ length, columns, time }: Changes, count: number): Changes => ({
      length,
      columns,
      time,
      diff: new Float64Array(length).fill(-1, 0, count).fill(1, count),
    });
    const count = deletions.reduce((sum, { length }) => sum + length, 0);
    // At one boundary, as is usual, the rows are copied only once.
    if (insertions.length === 0 || last.time[last.length - 1] <= insertions[0].time[0]) {
      return asDeleted(concatChanges([...deletions, ...insertions]), count);
    }
    return mergeChanges(asDeleted(concatChanges(deletions), count), concatChanges(insertions));
  }

  private queueForRange({ length, columns, time }: Changes): void {
    const leaves = new Float64Array(length);
    const stayMs = this.rangeMs + 1;
    for (let row = 0; row < length; row++) leaves[row] = time[row] + stayMs;
    this.leaving.push({ length, columns: columns.map((column) => trimmed(column, length)), time: leaves });
  }

  private queueForSlide(arrivals: Changes, slide: Period): void {
    let enters = boundariesOf(arrivals, slide, 0);
    let leaves = boundariesOf(arrivals, slide, this.rangeMs);
    let { length, columns } = arrivals;
    if (this.rangeMs < slide.lengthMs) {
      // Elements between two windows never enter.
      const kept: number[] = [];
      for (let row = 0; row < length; row++) if (enters[row] < leaves[row]) kept.push(row);
      ({ length, columns } = pickRows(arrivals, kept));
      [enters, leaves] = [pickNumbers(enters, kept), pickNumbers(leaves, kept)];
    }
    columns = columns.map((column) => trimmed(column, length));
    this.entering.push({ length, columns, time: enters });
    this.leaving.push({ length, columns, time: leaves });
  }
}

/** A few rows mustn't keep a large buffer alive. */
function trimmed(column: Column, length: number): Column {
  const capacity = column instanceof Float64Array ? column.buffer.byteLength / 8 : column.length;
  return capacity > 1.5 * length ? column.slice(0, length) : column;
}

/** Most neighbours share their boundary, so this halves the rows until both ends agree. */
function boundariesOf({ length, time }: Changes, slide: Period, rangeMs: number): Float64Array {
  const boundaries = new Float64Array(length);
  const fillBetween = (first: number, last: number): void => {
    if (last - first < 2) return;
    if (boundaries[first] === boundaries[last]) return void boundaries.fill(boundaries[first], first, last);
    const middle = (first + last) >>> 1;
    boundaries[middle] = boundaryBeyond(slide, time[middle], rangeMs);
    fillBetween(first, middle);
    fillBetween(middle, last);
  };
  for (const row of [0, length - 1]) boundaries[row] = boundaryBeyond(slide, time[row], rangeMs);
  fillBetween(0, length - 1);
  return boundaries;
}
