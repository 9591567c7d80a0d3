import type { AbortHandlingName, ExplorationName, FixedStrategy, UnitName } from "@millrace/shared/strategies";
import { bfs } from "./bfs.ts";
import { dfs } from "./dfs.ts";
import { byPartition } from "./partitions.ts";
import type { Exploration } from "./parts.ts";
import { signal } from "./signal.ts";

export type ParallelStrategy = Exclude<FixedStrategy, "serial">;

export interface Recipe {
  readonly exploration: Exploration;
  /** A `transaction` runs whole under its locks, so it never speculates and its aborts need no handling. */
  readonly unit: UnitName | "transaction";
  readonly aborts: AbortHandlingName | "restart";
}

export function recipeFor(strategy: ParallelStrategy): Recipe {
  if (strategy === "tstream") return { exploration: signal, unit: "chain", aborts: "restart" };
  if (strategy === "sstore") return { exploration: byPartition, unit: "transaction", aborts: "lazy" };
  const [exploration, unit, aborts] = strategy.split("/") as [ExplorationName, UnitName, AbortHandlingName];
  return { exploration: { bfs, dfs, signal }[exploration], unit, aborts };
}
