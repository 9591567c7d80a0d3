import type { Decision, FixedStrategy } from "@millrace/shared";
import type { BatchResult } from "../group-executor.ts";
import {
  expectedGraphUs,
  graphOverheadUs,
  mayGraphPay,
  priorStrategy,
  SAFE_GRAPH_STRATEGY,
  trialOrder,
} from "./model.ts";
import { Timing } from "./timing.ts";
import { Workload } from "./workload.ts";

/*
 * `adaptive` keeps to one strategy, the incumbent, and now and then gives another a short trial.
 *
 * - The model says which strategies are worth a trial; only timings make one the incumbent, and only by a margin.
 * - Trials are paid from a small share of the running time, so a wrong guess costs little.
 * - Where no graph stands a chance it coasts: most batches repeat the last choice, and only their total time is watched.
 * - When the workload shifts, the timings are forgotten, and a strategy that the model now favours is tried at once.
 */

/** A challenger must take at most this share of the incumbent's time. */
const MARGIN = 0.94;
/** With this little expected, the model's favourite doesn't wait for trial time to be saved up. */
const CLEAR_GAIN = 0.85;
/** A strategy expected to take more than this much of the incumbent's time gets no trial. */
const HOPELESS = 1.3;
const TRIAL_SHARE = 0.005;
/** Even a trial that loses nothing is charged this share of its time, so that trials stay rare. */
const MIN_TRIAL_CHARGE = 0.2;
const TRIAL_MS = 24;
const TRIAL_BATCH_MS = 8;
/** Until it has run this long a strategy's code is still being compiled, and its time doesn't count. */
const STRATEGY_WARM_UP_MS = 6;
const SERIAL_WARM_UP_MS = 100;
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
/** Not even code that is yet to be compiled makes an operation look this costly. */
const SURELY_COSTLY_US = 5;
/** A serial batch ends after this long, so that a jump in cost is met soon. */
const SERIAL_LIMIT_MS = 12;
const COAST_BATCHES = 15;
/** While coasting, a batch gets the time for this many transactions on top of its limit, so that it is seldom cut. */
const COAST_TRANSACTIONS = 12_000;
const COST_SHIFT = 1.8;
const ABORT_SHIFT = 0.25;

export interface Choice {
  readonly strategy: FixedStrategy;
  readonly maxTransactions: number;
  readonly limitMs: number;
  /** Whether the batch's functions and processor time are to be measured. */
  readonly isMeasured: boolean;
  readonly decision: Decision;
}

interface Trial {
  readonly strategy: FixedStrategy;
  readonly why: string;
  readonly timing: Timing;
  readonly isFavourite: boolean;
}

export class Adaptive {
  private readonly workload = new Workload();
  private readonly timings = new Map<FixedStrategy, Timing>();
  private readonly practisedMs = new Map<FixedStrategy, number>();
  private incumbent: FixedStrategy = "serial";
  private trial: Trial | null = null;
  private runningMs = 0;
  private creditMs = 0;
  /** What has gone into trials of the model's favourite since the workload last shifted. */
  private favourite = { sinceMs: 0, triedMs: 0, cpuMs: 0, lostMs: 0 };
  /** The workload for which the timings hold. */
  private anchor: { transactionUs: number; abortRatio: number } | null = null;
  private coasting: { readonly choice: Choice; batches: number } | null = null;

  constructor(readonly threads: number) {}

  choose(): Choice {
    if (this.coasting) return this.coasting.choice;
    this.trial ??= this.nextTrial();
    const { trial, threads } = this;
    const strategy = trial?.strategy ?? this.incumbent;
    const expected = [...new Set<FixedStrategy>(["serial", SAFE_GRAPH_STRATEGY, strategy, ...this.timings.keys()])].map(
      (other) => ({
        strategy: other,
        transactionUs: this.expectedUs(other),
        observed: this.timings.has(other),
      }),
    );
    return {
      strategy,
      maxTransactions: trial
        ? Math.ceil((1000 * TRIAL_BATCH_MS) / this.expectedUs(this.incumbent)) + 16 * threads
        : Infinity,
      limitMs: threads > 1 ? SERIAL_LIMIT_MS : Infinity,
      isMeasured: mayGraphPay(this.workload, threads),
      decision: {
        inputs: this.workload.inputs,
        expected: this.workload.transactionUs === null ? [] : expected,
        trial: trial !== null,
        reason: trial?.why ?? this.whyIncumbent(),
      },
    };
  }

  observe(result: BatchResult, cpuMs: number): void {
    if (this.coasting) return this.coast(this.coasting, result);
    const { trial, workload } = this;
    const strategy = trial?.strategy ?? this.incumbent;
    const { durationMs, length } = result;
    const practisedMs = this.practisedMs.get(strategy) ?? 0;
    const isWarm = this.isWarm(strategy);
    this.practisedMs.set(strategy, practisedMs + durationMs);
    this.runningMs += durationMs;
    const costBeforeUs = workload.transactionUs;
    workload.observe(result, cpuMs);
    if (trial) {
      // Costs measured under the incumbent stay comparable with one another.
      workload.transactionUs = costBeforeUs;
      if (trial.isFavourite) this.favourite.cpuMs += cpuMs;
      this.observeTrial(trial, result, isWarm);
      return;
    }
    this.creditMs = Math.min(this.creditMs + TRIAL_SHARE * durationMs, TRIAL_MS * MIN_TRIAL_CHARGE);
    this.noticeShift();
    if (!isWarm) return;
    const timing = this.timings.get(strategy) ?? new Timing();
    timing.add(durationMs, length, this.runningMs);
    this.timings.set(strategy, timing);
    if (timing.measuredMs >= 2 * TRIAL_MS) this.elect();
    if (this.incumbent === "serial" && this.isGraphHopeless) this.startCoasting();
  }

  private startCoasting(): void {
    const choice = this.choose();
    if (this.trial) return;
    const limitMs = choice.limitMs + (COAST_TRANSACTIONS * this.modelUs("serial")) / 1000;
    this.coasting = { choice: { ...choice, limitMs, isMeasured: false }, batches: COAST_BATCHES };
  }

  private coast(coasting: { batches: number }, result: BatchResult): void {
    this.runningMs += result.durationMs;
    const hasSlowed = (1000 * result.durationMs) / result.length > COST_SHIFT * this.modelUs("serial");
    if (hasSlowed) this.workload.observe(result, Infinity);
    if (--coasting.batches === 0 || hasSlowed) this.coasting = null;
  }

  /** The graph's shape may have changed since one was last built, so the hope is for a perfect one. */
  private get isGraphHopeless(): boolean {
    return expectedGraphUs(this.workload, this.threads) > MARGIN * this.modelUs("serial");
  }

  private isWarm(strategy: FixedStrategy): boolean {
    const serialMs = this.isSurelyCostly ? TRIAL_MS : SERIAL_WARM_UP_MS;
    return (this.practisedMs.get(strategy) ?? 0) >= (strategy === "serial" ? serialMs : STRATEGY_WARM_UP_MS);
  }

  private get isSurelyCostly(): boolean {
    return (this.workload.operationCostUs ?? 0) > SURELY_COSTLY_US;
  }

  private observeTrial(
    { strategy, timing, isFavourite }: Trial,
    { durationMs, length }: BatchResult,
    isWarm: boolean,
  ): void {
    const incumbentUs = this.expectedUs(this.incumbent);
    const lossMs = durationMs - (length * incumbentUs) / 1000;
    if (isFavourite) {
      this.favourite.triedMs += durationMs;
      this.favourite.lostMs += lossMs;
    }
    this.creditMs -= Math.max(isFavourite ? 0 : lossMs, MIN_TRIAL_CHARGE * Math.min(durationMs, TRIAL_BATCH_MS));
    if (!isWarm) return;
    timing.add(durationMs, length, this.runningMs);
    const isLost = timing.measuredMs > TRIAL_MS / 2 && timing.transactionUs > 2 * incumbentUs;
    if (timing.measuredMs < TRIAL_MS && !isLost) return;
    this.trial = null;
    this.timings.set(strategy, timing);
    this.elect();
  }

  private elect(): void {
    const before = this.incumbent;
    let bestUs = MARGIN * this.expectedUs(before);
    for (const [strategy, { transactionUs }] of this.timings) {
      if (transactionUs < bestUs) [this.incumbent, bestUs] = [strategy, transactionUs];
    }
    if (this.incumbent !== before) this.anchor = null;
  }

  private noticeShift(): void {
    const transactionUs = this.workload.transactionUs ?? 0;
    const abortRatio = this.workload.abortRatio ?? 0;
    const { anchor } = this;
    if (anchor !== null) {
      // The graph's own costs are part of both, so that noise in a tiny cost is no shift.
      const floorUs = graphOverheadUs(this.workload) / 2;
      const ratio = (transactionUs + floorUs) / (anchor.transactionUs + floorUs);
      if (ratio < COST_SHIFT && ratio > 1 / COST_SHIFT && Math.abs(abortRatio - anchor.abortRatio) < ABORT_SHIFT)
        return;
      this.timings.clear();
      this.favourite = { sinceMs: this.runningMs, triedMs: 0, cpuMs: 0, lostMs: 0 };
    }
    this.anchor = { transactionUs, abortRatio };
  }

  private nextTrial(): Trial | null {
    const { incumbent, timings, workload, threads, favourite } = this;
    if (threads === 1 || !timings.has(incumbent)) return null;
    // A serial batch that was merely descheduled is no reason to try a graph.
    const incumbentUs = incumbent === "serial" ? (workload.transactionUs ?? 0) : this.expectedUs(incumbent);
    const opposite = incumbent === "serial" ? SAFE_GRAPH_STRATEGY : "serial";
    const modelUs = this.modelUs(opposite);
    if (modelUs < CLEAR_GAIN * incumbentUs && favourite.triedMs < PATIENCE_MS) {
      const share = favourite.cpuMs < CROWDED_CORES * favourite.triedMs ? CROWDED_PATIENCE_SHARE : PATIENCE_SHARE;
      if (!this.isSurelyCostly && favourite.lostMs > share * (this.runningMs - favourite.sinceMs)) return null;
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
    const { workload, timings } = this;
    const limitUs = HOPELESS * incumbentUs;
    if (this.incumbent === "serial" && this.isGraphHopeless) return [];
    const graphs = trialOrder(workload);
    if (this.incumbent !== "serial") return (workload.transactionUs ?? 0) < limitUs ? ["serial", ...graphs] : graphs;
    return graphs.some((strategy) => (timings.get(strategy)?.transactionUs ?? Infinity) < limitUs)
      ? graphs
      : [SAFE_GRAPH_STRATEGY];
  }

  private expectedUs(strategy: FixedStrategy): number {
    return this.timings.get(strategy)?.transactionUs ?? this.modelUs(strategy);
  }

  private modelUs(strategy: FixedStrategy): number {
    const { workload, threads } = this;
    if (strategy === "serial") return workload.transactionUs ?? 0;
    return expectedGraphUs(workload, Math.min(threads, workload.maxSpeedup ?? threads));
  }

  private whyIncumbent(): string {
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

function newTrial(strategy: FixedStrategy, why: string, isFavourite = false): Trial {
  return { strategy, why: `Trying ${strategy}: ${why}`, timing: new Timing(), isFavourite };
}

function micros(us: number): string {
  return `${Number(us.toPrecision(3))} µs`;
}
