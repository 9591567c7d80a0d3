const EXPLORATIONS = ["bfs", "dfs", "signal"] as const;
const UNITS = ["op", "chain"] as const;
const ABORT_HANDLINGS = ["eager", "lazy"] as const;

export type ExplorationName = (typeof EXPLORATIONS)[number];
export type UnitName = (typeof UNITS)[number];
export type AbortHandlingName = (typeof ABORT_HANDLINGS)[number];

export type GraphStrategy = `${ExplorationName}/${UnitName}/${AbortHandlingName}`;
/** A way to execute one batch. */
export type FixedStrategy = "serial" | "tstream" | "sstore" | GraphStrategy;
/** A run setting: one fixed strategy, or `adaptive`, which picks one for each batch. */
export type Strategy = "adaptive" | FixedStrategy;

export const GRAPH_STRATEGIES: readonly GraphStrategy[] = EXPLORATIONS.flatMap((exploration) =>
  UNITS.flatMap((unit) => ABORT_HANDLINGS.map((aborts) => `${exploration}/${unit}/${aborts}` as const)),
);
export const FIXED_STRATEGIES: readonly FixedStrategy[] = ["serial", ...GRAPH_STRATEGIES, "tstream", "sstore"];
export const STRATEGIES: readonly Strategy[] = ["adaptive", ...FIXED_STRATEGIES];
