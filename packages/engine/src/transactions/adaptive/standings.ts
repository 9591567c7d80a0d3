import type { Decision, FixedStrategy } from "@millrace/shared";
import { expectedGraphUs, graphOverheadUs, SAFE_GRAPH_STRATEGY } from "./model.ts";
import type { Timing } from "./timing.ts";
import { Workload } from "./workload.ts";

/** A challenger must take at most this share of the incumbent's time. */
const MARGIN = 0.94;
/** Not even code that is yet to be compiled makes an operation look this costly. */
const SURELY_COSTLY_US = 5;
export const COST_SHIFT = 1.8;
const ABORT_SHIFT = 0.25;

/** What each strategy is expected to take on the present workload, and which of them leads. */
export class Standings {
  readonly workload = new Workload();
  readonly timings = new Map<FixedStrategy, Timing>();
  incumbent: FixedStrategy = "serial";
  /** The workload for which the timings hold. */
  private anchor: { transactionUs: number; abortRatio: number } | null = null;

  constructor(readonly threads: number) {}

  /** The graph's shape may have changed since one was last built, so the hope is for a perfect one. */
  get isGraphHopeless(): boolean {
    return expectedGraphUs(this.workload, this.threads) > MARGIN * this.modelUs("serial");
  }

  get isSurelyCostly(): boolean {
    return (this.workload.operationCostUs ?? 0) > SURELY_COSTLY_US;
  }

  elect(): void {
    const before = this.incumbent;
    let bestUs = MARGIN * this.expectedUs(before);
    for (const [strategy, { transactionUs }] of this.timings) {
      if (transactionUs < bestUs) [this.incumbent, bestUs] = [strategy, transactionUs];
    }
    if (this.incumbent !== before) this.anchor = null;
  }

  /** Forgets the timings if the workload has shifted, and says so. */
  noticeShift(): boolean {
    const transactionUs = this.workload.transactionUs ?? 0;
    const abortRatio = this.workload.abortRatio ?? 0;
    const { anchor } = this;
    if (anchor !== null) {
      // The graph's own costs are part of both, so that noise in a tiny cost is no shift.
      const floorUs = graphOverheadUs(this.workload) / 2;
      const ratio = (transactionUs + floorUs) / (anchor.transactionUs + floorUs);
      if (ratio < COST_SHIFT && ratio > 1 / COST_SHIFT && Math.abs(abortRatio - anchor.abortRatio) < ABORT_SHIFT)
        return false;
      this.timings.clear();
    }
    this.anchor = { transactionUs, abortRatio };
    return anchor !== null;
  }

  /** For the record of a batch that runs under this strategy. */
  expectations(chosen: FixedStrategy): Decision["expected"] {
    if (this.workload.transactionUs === null) return [];
    const strategies = new Set<FixedStrategy>(["serial", SAFE_GRAPH_STRATEGY, chosen, ...this.timings.keys()]);
    return [...strategies].map((strategy) => ({
      strategy,
      transactionUs: this.expectedUs(strategy),
      observed: this.timings.has(strategy),
    }));
  }

  expectedUs(strategy: FixedStrategy): number {
    return this.timings.get(strategy)?.transactionUs ?? this.modelUs(strategy);
  }

  modelUs(strategy: FixedStrategy): number {
    const { workload, threads } = this;
    if (strategy === "serial") return workload.transactionUs ?? 0;
    return expectedGraphUs(workload, Math.min(threads, workload.maxSpeedup ?? threads));
  }

  whyIncumbent(): string {
    const { incumbent, timings } = this;
    if (this.threads === 1) return "With one thread, a graph can gain nothing";
    if (!timings.has(incumbent)) return `Measuring the workload under ${incumbent}`;
    const others = [...timings.keys()].filter((strategy) => strategy !== incumbent);
    const [rival = incumbent === "serial" ? SAFE_GRAPH_STRATEGY : "serial"] = others.sort(
      (a, b) => this.expectedUs(a) - this.expectedUs(b),
    );
    const how = timings.has(rival) ? "was timed at" : "is expected to take";
    return `Staying with ${incumbent} at ${micros(this.expectedUs(incumbent))} a transaction: ${rival} ${how} ${micros(this.expectedUs(rival))}`;
  }
}

export function micros(us: number): string {
  return `${Number(us.toPrecision(3))} µs`;
}
