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
  private readonly held = new Heap<Run>((a, b) => a.rows.time[0] < b.rows.time[0]);
  private arrivals = 0;

  constructor(private readonly slackMs: number) {}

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
    for (let run; (run = this.held.first) && run.rows.time[0] <= this.watermark;) {
      this.held.removeFirst();
      const { rows, arrival } = run;
      const count = countUpTo(rows, this.watermark);
      ripe.push({ rows: sliceStamped(rows, 0, count), arrival });
      if (count < rows.length) this.held.push({ rows: sliceStamped(rows, count, rows.length), arrival });
    }
    if (ripe.length <= 1) return ripe[0]?.rows ?? null;
    const all = concatStamped(ripe.sort((a, b) => a.arrival - b.arrival).map(({ rows }) => rows));
    return pickStamped(
      all,
      Array.from({ length: all.length }, (_, row) => row).sort((a, b) => all.time[a] - all.time[b]),
    );
  }

  private hold(rows: StampedRows): void {
    this.held.push({ rows, arrival: this.arrivals++ });
    this.advance(rows.time[rows.length - 1] - this.slackMs);
  }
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
