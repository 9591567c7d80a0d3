import { performance } from "node:perf_hooks";
import { setImmediate } from "node:timers/promises";
import type { Operator, Wakeups } from "./operator.ts";

/** Reads, writes and messages get their turn at least this often. */
const LONGEST_TURN_MS = 8;

/** Runs the operators in turn, from the sources down, and sleeps when none can work. */
export class Scheduler implements Wakeups {
  private wakeAtMs = Infinity;
  private wake: (() => void) | null = null;
  private failure: { error: unknown } | null = null;

  /** `betweenRounds` may return a promise, to hold the job while something is changed. */
  async run(operators: readonly Operator[], betweenRounds: () => Promise<void> | undefined): Promise<void> {
    let turnStartMs = performance.now();
    for (;;) {
      // Awaiting also lets sources that are ready hand over their next rows.
      await betweenRounds();
      if (this.failure) throw this.failure.error;
      this.wakeAtMs = Infinity;
      let worked = false;
      for (const operator of operators) worked = operator.step() || worked;
      if (operators.every(({ isFinished }) => isFinished)) return;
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
