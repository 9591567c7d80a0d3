import type { Waiter } from "../../threads/waiter.ts";
import type { Graph, Precedence } from "../graph/graph.ts";

/*
 * A graph strategy is three parts that know nothing of one another:
 *
 *   Exploration ──run(unit)──► Unit ──visit(vertex)──► AbortHandling
 *
 * The exploration runs each unit exactly once, after its parents. A unit visits its vertices in serial order. The abort
 * handling decides whether a visited vertex runs, and what else is redone. The repair sweep then settles what is left.
 */

/** One thread in a pass. */
export interface Lane {
  readonly graph: Graph;
  readonly thread: number;
  readonly threads: number;
  readonly waiter: Waiter;
}

export interface Exploration {
  /** Work is dealt out beforehand, so the pass can't end without every thread. */
  readonly needsEveryThread: boolean;
  /** On the coordinator, before the pass. `rank` gives each unit's rank. */
  prepare(graph: Graph, units: Precedence, rank: () => Int32Array): void;
  explore(lane: Lane, units: Precedence, runner: UnitRunner): void;
}

export interface UnitRunner {
  run(unit: number): void;
}

export interface AbortHandling {
  visit(vertex: number): void;
}
