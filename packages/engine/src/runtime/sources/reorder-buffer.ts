import { concatStamped, pickStamped, sliceStamped, type StampedRows } from "../../columns/batch.ts";
import { Heap } from "../../columns/heap.ts";

/** Rows that came together, in time order. */
interface Run {
  readonly rows: StampedRows;
  readonly arrival: number;
}

/** Puts a stream that is out of order by at most its slack into time order. Equal times keep their order of arrival. */
export class ReorderBuffer {
  /** Earlier events are late, and none that is held is earlier. */
  watermark = -Infinity;
  slackMs = 0;
  private readonly runs = new Heap<Run>((a, b) => a.rows.time[0] < b.rows.time[0]);
  private arrivals = 0;

  /** Whether an event is late depends only on those before it, not on how they were cut into batches. */
  add(rows: StampedRows, late: (row: number, watermark: number) => void): void {
    const { time, length } = rows;
    let inOrder = 0;
    while (inOrder < length && time[inOrder] >= (inOrder === 0 ? this.watermark : time[inOrder - 1])) inOrder++;
    if (inOrder === length) {
      if (length > 0) this.hold(rows);
      return;
    }
    const kept: number[] = [];
    for (let row = 0; row < length; row++) {
      if (time[row] < this.watermark) late(row, this.watermark);
      else kept.push(row);
      this.advance(time[row] - this.slackMs);
    }
    if (kept.length > 0)
      this.hold(
        pickStamped(
          rows,
          kept.sort((a, b) => time[a] - time[b]),
        ),
      );
  }

  advance(watermark: number): void {
    if (watermark > this.watermark) this.watermark = watermark;
  }

  /** The events up to the watermark, or null if there are none. */
  release(): StampedRows | null {
    const ripe: Run[] = [];
    for (let run; (run = this.runs.first) && run.rows.time[0] <= this.watermark;) {
      this.runs.removeFirst();
      const { rows, arrival } = run;
      const count = countUpTo(rows, this.watermark);
      ripe.push({ rows: sliceStamped(rows, 0, count), arrival });
      if (count < rows.length) this.runs.push({ rows: sliceStamped(rows, count, rows.length), arrival });
    }
    if (ripe.length <= 1) return ripe[0]?.rows ?? null;
    return byTime(byArrival(ripe));
  }

  /** The events that wait, or null if there are none. Equal times are in their order of arrival. */
  held(): StampedRows | null {
    return this.runs.first ? byArrival(this.runs.items) : null;
  }

  restore(held: StampedRows, watermark: number): void {
    if (held.length > 0) this.runs.push({ rows: byTime(held), arrival: this.arrivals++ });
    this.watermark = watermark;
  }

  private hold(rows: StampedRows): void {
    this.runs.push({ rows, arrival: this.arrivals++ });
    this.advance(rows.time[rows.length - 1] - this.slackMs);
  }
}

function byArrival(runs: readonly Run[]): StampedRows {
  return concatStamped(runs.toSorted((a, b) => a.arrival - b.arrival).map(({ rows }) => rows));
}

function byTime(rows: StampedRows): StampedRows {
  const { length, time } = rows;
  let inOrder = 1;
  while (inOrder < length && time[inOrder - 1] <= time[inOrder]) inOrder++;
  if (inOrder >= length) return rows;
  return pickStamped(
    rows,
    Array.from({ length }, (_, row) => row).sort((a, b) => time[a] - time[b]),
  );
}

function countUpTo({ time, length }: StampedRows, limit: number): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (time[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
