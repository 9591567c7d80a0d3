import type { QuerySettings, SchedulerName } from "@millrace/shared";
import { chainRates, memoryStep, outputStep, remainingCostsMs } from "./progress-chart.ts";
import type { Schedulable } from "./schedulable.ts";

/** Chooses among the operators that are ready. The highest priority runs; among equals, the oldest row's. */
export interface Policy {
  priorityOf(operator: Schedulable): number;
  /** Takes in the latest measurements. The operators come in their places' order. */
  replan?(operators: readonly Schedulable[]): void;
  /** Called once a quantum. It says whether the priorities have changed. */
  review?(ready: readonly Schedulable[], nowMs: number, settings: QuerySettings): boolean;
  chosen?(operator: Schedulable): void;
}

/** Each operator in turn, from the sources down. */
class RoundRobin implements Policy {
  private round = 0;
  private place = -1;

  priorityOf({ place }: Schedulable): number {
    // The fraction orders the places within a round.
    return -(place > this.place ? this.round : this.round + 1) + 1 / (place + 2);
  }

  chosen({ place }: Schedulable): void {
    if (place <= this.place) this.round++;
    this.place = place;
  }
}

/** Ranks the operators from their measured cost and selectivity. */
class Ranked implements Policy {
  private rates = new Map<Schedulable, number>();

  constructor(private readonly rank: (operators: readonly Schedulable[]) => Map<Schedulable, number>) {}

  priorityOf(operator: Schedulable): number {
    return this.rates.get(operator) ?? 0;
  }

  replan(operators: readonly Schedulable[]): void {
    this.rates = this.rank(operators);
  }
}

/** Measured costs vary, and reading input and writing output take time too. */
const COST_MARGIN = 1.5;
const BOUND_RESERVE = 0.2;

/** Chain, until some row can only keep its bound if all that are older are finished first. Then the oldest go first. */
class ChainFlush extends Ranked {
  private remaining = new Map<Schedulable, number>();
  private isFlushing = false;

  constructor() {
    super((operators) => chainRates(operators, memoryStep));
  }

  override priorityOf(operator: Schedulable): number {
    return this.isFlushing ? 0 : super.priorityOf(operator);
  }

  override replan(operators: readonly Schedulable[]): void {
    super.replan(operators);
    this.remaining = remainingCostsMs(operators);
  }

  review(ready: readonly Schedulable[], nowMs: number, { latencyBoundMs, quantumMs }: QuerySettings): boolean {
    const work = ready.flatMap((operator) => {
      const rowCostMs = COST_MARGIN * (this.remaining.get(operator) ?? 0);
      return Array.from(operator.waiting(), ({ rows, arrivedMs }) => ({ arrivedMs, costMs: rows * rowCostMs }));
    });
    let doneMs = nowMs + 2 * quantumMs;
    const wasFlushing = this.isFlushing;
    this.isFlushing = work
      .sort((a, b) => a.arrivedMs - b.arrivedMs)
      .some(({ arrivedMs, costMs }) => (doneMs += costMs) > arrivedMs + (1 - BOUND_RESERVE) * latencyBoundMs);
    return this.isFlushing !== wasFlushing;
  }
}

function ownRates(operators: readonly Schedulable[]): Map<Schedulable, number> {
  return new Map(operators.map((operator) => [operator, memoryStep(operator).gain / operator.profile.rowCostMs]));
}

export const POLICIES: Record<SchedulerName, () => Policy> = {
  "round-robin": () => new RoundRobin(),
  fifo: () => ({ priorityOf: () => 0 }),
  greedy: () => new Ranked(ownRates),
  chain: () => new Ranked((operators) => chainRates(operators, memoryStep)),
  "chain-flush": () => new ChainFlush(),
  latency: () => new Ranked((operators) => chainRates(operators, outputStep)),
};
