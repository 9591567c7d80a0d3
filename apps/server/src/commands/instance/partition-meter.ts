import { NO_TOTALS, type PartitionStatus, type RunTotals } from "@millrace/shared";
import type { Report } from "./partition-thread.ts";

const RATE_SPAN_MS = 3000;
const OPENING: Report = {
  state: "opening",
  totals: NO_TOTALS,
  aborts: [],
  lag: null,
  snapshotAgeMs: null,
  sinks: [],
  trouble: null,
};

/** The latest report of one thread, and the rates that its reports show. */
export class PartitionMeter {
  report = OPENING;
  private samples: { atMs: number; totals: RunTotals }[] = [];

  note(report: Report): void {
    const atMs = performance.now();
    this.report = report;
    this.samples = [...this.samples.filter((each) => each.atMs > atMs - RATE_SPAN_MS), { atMs, totals: report.totals }];
  }

  get rates(): PartitionStatus["rates"] {
    const [first, nowMs] = [this.samples.at(0), performance.now()];
    const rateOf = (count: keyof RunTotals): number =>
      first ? (1000 * (this.report.totals[count] - first.totals[count])) / Math.max(1, nowMs - first.atMs) : 0;
    return {
      eventsPerSecond: rateOf("events"),
      committedPerSecond: rateOf("committed"),
      abortedPerSecond: rateOf("aborted"),
    };
  }
}
