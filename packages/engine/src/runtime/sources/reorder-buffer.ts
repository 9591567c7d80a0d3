import { concatStamped, pickStamped, sliceStamped, type StampedRows } from "../../columns/batch.ts";

/** Puts a stream that is out of order by at most its slack into time order. Equal times keep their order of arrival. */
export class ReorderBuffer {
  /** Earlier events are late, and none that is held is earlier. */
  watermark = -Infinity;
  /** Sorted runs, in order of arrival. */
  private held: StampedRows[] = [];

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
    const ripe: StampedRows[] = [];
    this.held = this.held.flatMap((run) => {
      const count = countUpTo(run, this.watermark);
      if (count > 0) ripe.push(sliceStamped(run, 0, count));
      return count === run.length ? [] : [sliceStamped(run, count, run.length)];
    });
    if (ripe.length <= 1) return ripe[0] ?? null;
    const all = concatStamped(ripe);
    return pickStamped(
      all,
      Array.from({ length: all.length }, (_, row) => row).sort((a, b) => all.time[a] - all.time[b]),
    );
  }

  private hold(run: StampedRows): void {
    this.held.push(run);
    this.advance(run.time[run.length - 1] - this.slackMs);
  }
}

function countUpTo({ time, length }: StampedRows, limit: number): number {
  let [low, high] = [0, time[0] > limit ? 0 : length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (time[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
