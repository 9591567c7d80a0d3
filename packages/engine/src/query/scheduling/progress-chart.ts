import type { Schedulable } from "./schedulable.ts";

/*
 * A progress chart follows one row along consecutive operators: the time spent on it, against the memory that is left
 * of it. Chain cuts the path at the corners of the chart's lower envelope, and ranks each piece by how steeply it falls.
 *
 *   memory │●╌╌╌●            a: keeps most rows, and alone would gain little
 *          │ ╲ a ╲           b: drops nearly all, so a and b form one steep chain
 *          │   ╲  ╲ b        c: is costly, and waits while the chain has work
 *          │     ╲ ╲
 *          │        ●──────────── c
 *          └────────────────────────●── time
 *
 * A path ends where an operator has several readers. One that joins two paths takes the better of their ranks.
 */

/** One operator's step in a chart, for each row that it takes. */
export interface Step {
  readonly costMs: number;
  readonly gain: number;
}

/** For each operator, the gain a millisecond of the chain that it belongs to. They must come in their places' order. */
export function chainRates(
  operators: readonly Schedulable[],
  stepOf: (operator: Schedulable) => Step,
): Map<Schedulable, number> {
  const rates = new Map<Schedulable, number>();
  const continued = new Set(operators.map(nextOnPath));
  for (const first of operators.filter((operator) => !continued.has(operator))) {
    for (let start: Schedulable | null = first; start !== null;) {
      const { rate, last } = steepestFrom(start, stepOf);
      const end = nextOnPath(last);
      for (; start !== null && start !== end; start = nextOnPath(start))
        rates.set(start, Math.max(rate, rates.get(start) ?? -Infinity));
    }
  }
  return rates;
}

/** The queue memory that an operator frees. Rows that leave the queries need none. */
export function memoryStep({ profile, rowBytesIn, rowBytesOut, readers }: Schedulable): Step {
  return { costMs: profile.rowCostMs, gain: rowBytesIn - profile.selectivity * rowBytesOut * readers.length };
}

/** For each operator, the time and the output rows that one of its rows leads to before the queries are done with it. */
export function remainingWork(operators: readonly Schedulable[]): Map<Schedulable, Step> {
  const remaining = new Map<Schedulable, Step>();
  for (const operator of operators.toReversed()) {
    const { rowCostMs, selectivity } = operator.profile;
    let [costMs, gain] = [rowCostMs, selectivity * operator.outlets];
    for (const reader of operator.readers) {
      costMs += selectivity * (remaining.get(reader)?.costMs ?? 0);
      gain += selectivity * (remaining.get(reader)?.gain ?? 0);
    }
    remaining.set(operator, { costMs, gain });
  }
  return remaining;
}

/** Steps whose gain is output. The last of a path stands for all that lies beyond it. */
export function outputSteps(operators: readonly Schedulable[]): (operator: Schedulable) => Step {
  const remaining = remainingWork(operators);
  return (operator) => {
    const { rowCostMs, selectivity } = operator.profile;
    if (nextOnPath(operator) === null) return remaining.get(operator) as Step;
    return { costMs: rowCostMs, gain: selectivity * operator.outlets };
  };
}

function nextOnPath({ readers }: Schedulable): Schedulable | null {
  return readers.length === 1 ? readers[0] : null;
}

function steepestFrom(
  start: Schedulable,
  stepOf: (operator: Schedulable) => Step,
): { rate: number; last: Schedulable } {
  let best = { rate: -Infinity, last: start };
  let [rows, costMs, gain] = [1, 0, 0];
  for (let operator: Schedulable | null = start; operator !== null; operator = nextOnPath(operator)) {
    const step = stepOf(operator);
    costMs += rows * step.costMs;
    gain += rows * step.gain;
    rows *= operator.profile.selectivity;
    if (gain / costMs > best.rate) best = { rate: gain / costMs, last: operator };
  }
  return best;
}
