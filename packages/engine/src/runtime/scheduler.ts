import { performance } from "node:perf_hooks";
import { setImmediate } from "node:timers/promises";
import type { StepClock } from "./flow/step-clock.ts";
import type { Operator, Wakeups } from "./operator.ts";

/** Reads, writes and messages get their turn at least this often. */
const LONGEST_TURN_MS = 2;

/** In a round, each operator takes one step. */
export interface RoundHooks {
  /** May return a promise, to hold the job while something is changed. */
  beforeRound(): Promise<void> | undefined;
  /** Whether to go on. */
  afterRound(worked: boolean, startedAtMs: number): boolean;
}

/** Runs the operators in turn, from the sources down, and sleeps when none can work. */
export class Scheduler implements Wakeups {
  /** Set while the run's flow is measured. */
  steps: StepClock | null = null;
  private wakeAtMs = Infinity;
  private wake: (() => void) | null = null;
  private failure: { error: unknown } | null = null;
  private holds = 0;

  /** True once every operator has finished, false if the hooks end the run before that. */
  async run(operators: readonly Operator[], hooks: RoundHooks): Promise<boolean> {
    let turnStartMs = performance.now();
    for (;;) {
      this.wakeAtMs = Infinity;
      // Awaiting also lets sources that are ready hand over their next rows.
      await (this.failure || this.holds > 0 ? undefined : hooks.beforeRound());
      if (this.failure) throw this.failure.error;
      let worked = false;
      if (this.holds === 0) {
        const startedAtMs = performance.now();
        if (this.steps) worked = this.steps.round(operators, startedAtMs);
        else for (const operator of operators) worked = operator.step() || worked;
        if (operators.every(({ isFinished }) => isFinished)) return true;
        if (!hooks.afterRound(worked, startedAtMs)) return false;
      }
      if (!worked) await this.sleep();
      if (performance.now() - turnStartMs < LONGEST_TURN_MS) continue;
      await setImmediate();
      turnStartMs = performance.now();
    }
  }

  now(): void {
    this.wakeAtMs = -Infinity;
    this.wake?.();
  }

  at(timeMs: number): void {
    this.wakeAtMs = Math.min(this.wakeAtMs, timeMs);
  }

  hold(work: Promise<unknown>): void {
    this.holds++;
    work.then(
      () => {
        this.holds--;
        this.now();
      },
      (error: unknown) => this.fail(error),
    );
  }

  fail(error: unknown): void {
    this.failure ??= { error };
    this.now();
  }

  private async sleep(): Promise<void> {
    const delayMs = this.wakeAtMs - performance.now();
    if (delayMs <= 0) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      if (delayMs < Infinity) timer = setTimeout(resolve, Math.min(delayMs, 2 ** 30));
    });
    this.wake = null;
    clearTimeout(timer);
  }
}
