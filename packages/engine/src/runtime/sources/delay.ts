import { performance } from "node:perf_hooks";

/** How late a paced input's events enter the job. */
export class Delay {
  private last: { dueMs: number; delayMs: number } | null = null;

  /** `dueMs` is of the rows that are entering. An input that isn't paced has none. */
  note(dueMs: Float64Array | undefined): void {
    if (dueMs === undefined) this.last = null;
    else if (dueMs.length > 0) this.last = { dueMs: dueMs[dueMs.length - 1], delayMs: performance.now() - dueMs[0] };
  }

  /** While the job takes no rows, the next one grows later. */
  current(isHeldBack: boolean): number | null {
    const { last } = this;
    return last && Math.max(0, last.delayMs, isHeldBack ? performance.now() - last.dueMs : 0);
  }
}
