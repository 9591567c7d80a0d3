import type { FixedStrategy } from "@millrace/shared";
import type { BatchResult } from "../group-executor.ts";
import { priorStrategy, SAFE_GRAPH_STRATEGY, trialOrder } from "./model.ts";
import { micros, type Standings } from "./standings.ts";
import { Timing } from "./timing.ts";

/** With this little expected, the model's favourite doesn't wait for trial time to be saved up. */
const CLEAR_GAIN = 0.85;
/** A strategy expected to take more than this much of the incumbent's time gets no trial. */
const HOPELESS = 1.3;
const TRIAL_SHARE = 0.005;
/** Even a trial that loses nothing is charged this share of its time, so that trials stay rare. */
const MIN_TRIAL_CHARGE = 0.2;
export const TRIAL_MS = 24;
export const TRIAL_BATCH_MS = 8;
/**
 * The graph's code as a whole takes far longer, and compiling it occupies a core. So a strategy that the model clearly
 * favours is tried again after a loss, until it has had this much time on the workload.
 */
const PATIENCE_MS = 800;
/** The share of the running time that those trials may lose, unless operations are surely costly. */
const PATIENCE_SHARE = 0.25;
/** Trials that got fewer cores than this lose to other processes, not to cold code, and may lose far less. */
const CROWDED_CORES = 1.4;
const CROWDED_PATIENCE_SHARE = 0.03;

export interface Trial {
  readonly strategy: FixedStrategy;
  readonly why: string;
  readonly timing: Timing;
  readonly isFavourite: boolean;
}

/** Decides which strategy gets a trial, and keeps the account from which trials are paid. */
export class Trials {
  private creditMs = 0;
  /** What has gone into trials of the model's favourite since the workload last shifted. */
  private favourite = { sinceMs: 0, triedMs: 0, cpuMs: 0, lostMs: 0 };

  constructor(private readonly standings: Standings) {}

  /** The incumbent has run this long. */
  earn(durationMs: number): void {
    this.creditMs = Math.min(this.creditMs + TRIAL_SHARE * durationMs, TRIAL_MS * MIN_TRIAL_CHARGE);
  }

  renewPatience(runningMs: number): void {
    this.favourite = { sinceMs: runningMs, triedMs: 0, cpuMs: 0, lostMs: 0 };
  }

  charge({ isFavourite }: Trial, { durationMs, length }: BatchResult, cpuMs: number): void {
    const { standings } = this;
    const lossMs = durationMs - (length * standings.expectedUs(standings.incumbent)) / 1000;
    if (isFavourite) {
      this.favourite.cpuMs += cpuMs;
      this.favourite.triedMs += durationMs;
      this.favourite.lostMs += lossMs;
    }
    this.creditMs -= Math.max(isFavourite ? 0 : lossMs, MIN_TRIAL_CHARGE * Math.min(durationMs, TRIAL_BATCH_MS));
  }

  isOver({ timing }: Trial): boolean {
    const incumbentUs = this.standings.expectedUs(this.standings.incumbent);
    const isLost = timing.measuredMs > TRIAL_MS / 2 && timing.transactionUs > 2 * incumbentUs;
    return timing.measuredMs >= TRIAL_MS || isLost;
  }

  next(runningMs: number): Trial | null {
    const { standings, favourite } = this;
    const { incumbent, timings, workload, threads } = standings;
    if (threads === 1 || !timings.has(incumbent)) return null;
    // A serial batch that was merely descheduled is no reason to try a graph.
    const incumbentUs = incumbent === "serial" ? (workload.transactionUs ?? 0) : standings.expectedUs(incumbent);
    const opposite = incumbent === "serial" ? SAFE_GRAPH_STRATEGY : "serial";
    const modelUs = standings.modelUs(opposite);
    if (modelUs < CLEAR_GAIN * incumbentUs && favourite.triedMs < PATIENCE_MS) {
      const share = favourite.cpuMs < CROWDED_CORES * favourite.triedMs ? CROWDED_PATIENCE_SHARE : PATIENCE_SHARE;
      if (!standings.isSurelyCostly && favourite.lostMs > share * (runningMs - favourite.sinceMs)) return null;
      return newTrial(
        opposite,
        `the model expects ${micros(modelUs)} a transaction, against ${micros(incumbentUs)} now`,
        true,
      );
    }
    if (this.creditMs <= 0) return null;
    const candidates = this.candidates(incumbentUs).filter((strategy) => strategy !== incumbent);
    if (candidates.length === 0) return null;
    const untried = candidates.find((strategy) => !timings.has(strategy));
    if (untried === priorStrategy(workload)) return newTrial(untried, "the graph's shape suggests it");
    if (untried) return newTrial(untried, "it hasn't been timed on this workload");
    const [oldest] = candidates.sort((a, b) => (timings.get(a)?.atMs ?? 0) - (timings.get(b)?.atMs ?? 0));
    return newTrial(oldest, "its timing is the oldest");
  }

  private candidates(incumbentUs: number): FixedStrategy[] {
    const { workload, timings, incumbent, isGraphHopeless } = this.standings;
    const limitUs = HOPELESS * incumbentUs;
    if (incumbent === "serial" && isGraphHopeless) return [];
    const graphs = trialOrder(workload);
    if (incumbent !== "serial") return (workload.transactionUs ?? 0) < limitUs ? ["serial", ...graphs] : graphs;
    return graphs.some((strategy) => (timings.get(strategy)?.transactionUs ?? Infinity) < limitUs)
      ? graphs
      : [SAFE_GRAPH_STRATEGY];
  }
}

function newTrial(strategy: FixedStrategy, why: string, isFavourite = false): Trial {
  return { strategy, why: `Trying ${strategy}: ${why}`, timing: new Timing(), isFavourite };
}
