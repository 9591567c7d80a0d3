import { raise, type Waiter } from "../../threads/waiter.ts";
import { Header, NONE, type Precedence } from "../graph/graph.ts";
import type { Exploration, UnitRunner } from "./parts.ts";
import { chunkByRank } from "./ranks.ts";

/** Each thread owns a share of every rank, and goes deeper as soon as its own units' parents are done. */
export const dfs: Exploration = {
  needsEveryThread: true,

  prepare(graph, units, rank): void {
    chunkByRank(graph, units.count, rank());
    graph.flags.fill(0, 0, units.count);
  },

  explore({ graph, thread, threads, waiter }, units, runner): void {
    const { header, ranked, chunkStart, flags } = graph;
    for (let chunk = thread; chunk < header[Header.chunks]; chunk += threads) {
      for (let at = chunkStart[chunk]; at < chunkStart[chunk + 1]; at++)
        runInTurn(ranked[at], units, flags, waiter, runner);
    }
  },
};

/** Waits for a unit's parents, runs it, and raises its flag. */
export function runInTurn(
  unit: number,
  units: Precedence,
  flags: Int32Array,
  waiter: Waiter,
  runner: UnitRunner,
): void {
  const { start, parents } = units;
  for (let edge = start[unit]; edge < start[unit + 1]; edge++) {
    if (parents[edge] !== NONE) waiter.untilRaised(flags, parents[edge]);
  }
  runner.run(unit);
  raise(flags, unit);
}
