import type { Decision, FixedStrategy } from "@millrace/shared";
import type { BatchResult } from "../group-executor.ts";
import { mayGraphPay } from "./model.ts";
import { COST_SHIFT, Standings } from "./standings.ts";
import { Timing } from "./timing.ts";
import { TRIAL_BATCH_MS, TRIAL_MS, Trials, type Trial } from "./trials.ts";

/*
 * `adaptive` keeps to one strategy, the incumbent, and now and then gives another a short trial.
 *
 * - The model says which strategies are worth a trial; only timings make one the incumbent, and only by a margin.
 * - Trials are paid from a small share of the running time, so a wrong guess costs little.
 * - Where no graph stands a chance it coasts: most batches repeat the last choice, and only their total time is watched.
 * - When the workload shifts, the timings are forgotten, and a strategy that the model now favours is tried at once.
 */

/** Until it has run this long a strategy's code is still being compiled, and its time doesn't count. */
const STRATEGY_WARM_UP_MS = 6;
const SERIAL_WARM_UP_MS = 100;
/** A serial batch ends after this long, so that a jump in cost is met soon. */
const SERIAL_LIMIT_MS = 12;
const COAST_BATCHES = 15;
/** While coasting, a batch gets the time for this many transactions on top of its limit, so that it is seldom cut. */
const COAST_TRANSACTIONS = 12_000;

export interface Choice {
  readonly strategy: FixedStrategy;
  readonly maxTransactions: number;
  readonly limitMs: number;
  /** Whether the batch's functions and processor time are to be measured. */
  readonly isMeasured: boolean;
  readonly decision: Decision;
}

export class Adaptive {
  private readonly standings: Standings;
  private readonly trials: Trials;
  private readonly practisedMs = new Map<FixedStrategy, number>();
  private trial: Trial | null = null;
  private runningMs = 0;
  private coasting: { readonly choice: Choice; batches: number } | null = null;

  constructor(readonly threads: number) {
    this.standings = new Standings(threads);
    this.trials = new Trials(this.standings);
  }

  choose(): Choice {
    if (this.coasting) return this.coasting.choice;
    this.trial ??= this.trials.next(this.runningMs);
    const { trial, threads, standings } = this;
    const { incumbent, workload } = standings;
    const strategy = trial?.strategy ?? incumbent;
    return {
      strategy,
      maxTransactions: trial
        ? Math.ceil((1000 * TRIAL_BATCH_MS) / standings.expectedUs(incumbent)) + 16 * threads
        : Infinity,
      limitMs: threads > 1 ? SERIAL_LIMIT_MS : Infinity,
      isMeasured: mayGraphPay(workload, threads),
      decision: {
        inputs: workload.inputs,
        expected: standings.expectations(strategy),
        trial: trial !== null,
        reason: trial?.why ?? standings.whyIncumbent(),
      },
    };
  }

  observe(result: BatchResult, cpuMs: number): void {
    if (this.coasting) return this.coast(this.coasting, result);
    const { trial, trials, standings } = this;
    const { workload, timings } = standings;
    const strategy = trial?.strategy ?? standings.incumbent;
    const { durationMs, length } = result;
    const isWarm = this.isWarm(strategy);
    this.practisedMs.set(strategy, (this.practisedMs.get(strategy) ?? 0) + durationMs);
    this.runningMs += durationMs;
    const costBeforeUs = workload.transactionUs;
    workload.observe(result, cpuMs);
    if (trial) {
      // Costs measured under the incumbent stay comparable with one another.
      workload.transactionUs = costBeforeUs;
      trials.charge(trial, result, cpuMs);
      if (isWarm) this.timeTrial(trial, result);
      return;
    }
    trials.earn(durationMs);
    if (standings.noticeShift()) trials.renewPatience(this.runningMs);
    if (!isWarm) return;
    const timing = timings.get(strategy) ?? new Timing();
    timing.add(durationMs, length, this.runningMs);
    timings.set(strategy, timing);
    if (timing.measuredMs >= 2 * TRIAL_MS) standings.elect();
    if (standings.incumbent === "serial" && standings.isGraphHopeless) this.startCoasting();
  }

  private timeTrial(trial: Trial, { durationMs, length }: BatchResult): void {
    trial.timing.add(durationMs, length, this.runningMs);
    if (!this.trials.isOver(trial)) return;
    this.trial = null;
    this.standings.timings.set(trial.strategy, trial.timing);
    this.standings.elect();
  }

  private startCoasting(): void {
    const choice = this.choose();
    if (this.trial) return;
    const limitMs = choice.limitMs + (COAST_TRANSACTIONS * this.standings.modelUs("serial")) / 1000;
    this.coasting = { choice: { ...choice, limitMs, isMeasured: false }, batches: COAST_BATCHES };
  }

  private coast(coasting: { batches: number }, result: BatchResult): void {
    this.runningMs += result.durationMs;
    const hasSlowed = (1000 * result.durationMs) / result.length > COST_SHIFT * this.standings.modelUs("serial");
    if (hasSlowed) this.standings.workload.observe(result, Infinity);
    if (--coasting.batches === 0 || hasSlowed) this.coasting = null;
  }

  private isWarm(strategy: FixedStrategy): boolean {
    const serialMs = this.standings.isSurelyCostly ? TRIAL_MS : SERIAL_WARM_UP_MS;
    return (this.practisedMs.get(strategy) ?? 0) >= (strategy === "serial" ? serialMs : STRATEGY_WARM_UP_MS);
  }
}
