import { performance } from "node:perf_hooks";
import { NO_TOTALS, type RunTotals } from "@millrace/shared";
import type { Stateful } from "../storage/saved.ts";

/** A run's totals. A resumed run counts on from its snapshot, seconds included. */
export class Totals implements Stateful<RunTotals> {
  /** The operators add to these. Its seconds are those up to the last start. */
  readonly counts: RunTotals = { ...NO_TOTALS };
  private startedAtMs: number | null = null;

  get current(): RunTotals {
    const { counts, startedAtMs } = this;
    return { ...counts, seconds: counts.seconds + (startedAtMs === null ? 0 : performance.now() - startedAtMs) / 1000 };
  }

  /** Opening a job that has finished adds nothing to its time. */
  start(hasFinished = false): number {
    const nowMs = performance.now();
    if (!hasFinished) this.startedAtMs = nowMs;
    return nowMs;
  }

  stop(): void {
    this.counts.seconds = this.current.seconds;
    this.startedAtMs = null;
  }

  save(): RunTotals {
    return this.current;
  }

  restore(totals: RunTotals): void {
    Object.assign(this.counts, totals);
  }
}
