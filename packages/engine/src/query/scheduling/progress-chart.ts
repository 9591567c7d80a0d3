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
 * A path ends where an operator has several readers, and its chart with one more point: the first chains of all of them.
 * An operator that joins two paths takes the better of their ranks.
 */

/** One operator's step in a chart, for each row that it takes. */
export interface Step {
  readonly costMs: number;
  readonly gain: number;
}

interface Chain extends Step {
  readonly last: Schedulable;
}

/** For each operator, the gain a millisecond of the chain that it belongs to. They must come in their places' order. */
export function chainRates(
  operators: readonly Schedulable[],
  stepOf: (operator: Schedulable) => Step,
): Map<Schedulable, number> {
  const rates = new Map<Schedulable, number>();
  const steepestFrom = steepestChains(operators, stepOf);
  const continued = new Set(operators.map(nextOnPath));
  for (const first of operators.filter((operator) => !continued.has(operator))) {
    for (let start: Schedulable | null = first; start !== null;) {
      const { gain, costMs, last } = steepestFrom.get(start) as Chain;
      const end = nextOnPath(last);
      for (; start !== null && start !== end; start = nextOnPath(start))
        rates.set(start, Math.max(gain / costMs, rates.get(start) ?? -Infinity));
    }
  }
  return rates;
}

/** The queue memory that an operator frees. Rows that leave the queries need none. */
export function memoryStep({ profile, rowBytesIn, rowBytesOut, readers }: Schedulable): Step {
  return { costMs: profile.rowCostMs, gain: rowBytesIn - profile.selectivity * rowBytesOut * readers.length };
}

export function outputStep({ profile, outlets }: Schedulable): Step {
  return { costMs: profile.rowCostMs, gain: profile.selectivity * outlets };
}

/** For each operator, the time that one of its rows takes until the queries are done with it. */
export function remainingCostsMs(operators: readonly Schedulable[]): Map<Schedulable, number> {
  const remaining = new Map<Schedulable, number>();
  for (const operator of operators.toReversed()) {
    const laterMs = operator.readers.reduce((sum, reader) => sum + (remaining.get(reader) as number), 0);
    remaining.set(operator, operator.profile.rowCostMs + operator.profile.selectivity * laterMs);
  }
  return remaining;
}

function nextOnPath({ readers }: Schedulable): Schedulable | null {
  return readers.length === 1 ? readers[0] : null;
}

/** For each operator, the steepest chain that starts with it. */
function steepestChains(
  operators: readonly Schedulable[],
  stepOf: (operator: Schedulable) => Step,
): Map<Schedulable, Chain> {
  const chains = new Map<Schedulable, Chain>();
  for (const start of operators.toReversed()) {
    const points: Chain[] = [];
    let [rows, costMs, gain, last] = [1, 0, 0, start];
    const addPoint = (steps: readonly Step[]): void => {
      for (const step of steps) [costMs, gain] = [costMs + rows * step.costMs, gain + rows * step.gain];
      points.push({ costMs, gain, last });
    };
    for (let operator: Schedulable | null = start; operator !== null; operator = nextOnPath(operator)) {
      addPoint([stepOf((last = operator))]);
      rows *= operator.profile.selectivity;
    }
    addPoint(last.readers.map((reader) => chains.get(reader) as Chain));
    chains.set(
      start,
      points.reduce((best, point) => (point.gain / point.costMs > best.gain / best.costMs ? point : best)),
    );
  }
  return chains;
}
