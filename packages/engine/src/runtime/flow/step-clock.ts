import { performance } from "node:perf_hooks";
import type { Operator } from "../operator.ts";

/** Times each operator's steps, at the cost of one look at the clock for each. */
export class StepClock {
  totalMs = 0;
  private readonly times = new Map<Operator, { busyMs: number }>();

  busyMsOf(operator: Operator): number {
    return this.times.get(operator)?.busyMs ?? 0;
  }

  /** Gives each operator one step, and says whether any has worked. */
  round(operators: readonly Operator[], startedAtMs: number): boolean {
    let [worked, lastMs] = [false, startedAtMs];
    for (const operator of operators) {
      worked = operator.step() || worked;
      const nowMs = performance.now();
      const time = this.times.get(operator);
      if (time) time.busyMs += nowMs - lastMs;
      else this.times.set(operator, { busyMs: nowMs - lastMs });
      lastMs = nowMs;
    }
    this.totalMs += lastMs - startedAtMs;
    return worked;
  }
}
