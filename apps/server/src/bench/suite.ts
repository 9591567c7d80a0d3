import type { Section } from "./figures.ts";

export interface BenchOptions {
  /** Timed rounds for each figure. */
  readonly rounds: number;
  /** Multiplies the number of events. Below 1 the figures mean little, but a test can afford them. */
  readonly scale: number;
}

/** Some of a suite's measurements. Each part gets a fresh process, so that none inherits another's heap. */
export type Part = (options: BenchOptions) => AsyncIterable<Section>;

/** The targets are stated for two cores, so every run has two threads on any machine. */
export const THREADS = 2;

export const SUITES = {
  ledger: () => import("./suites/ledger.ts"),
  phases: () => import("./suites/phases.ts"),
  examples: () => import("./suites/examples.ts"),
  "changing-cost": () => import("./suites/changing-cost.ts"),
  speedup: () => import("./suites/speedup.ts"),
  aborts: () => import("./suites/aborts.ts"),
  tracing: () => import("./suites/tracing.ts"),
  latency: () => import("./suites/latency.ts"),
  memory: () => import("./suites/memory.ts"),
  "stalled-sink": () => import("./suites/stalled-sink.ts"),
  scaling: () => import("./suites/scaling.ts"),
  files: () => import("./suites/files.ts"),
  durability: () => import("./suites/durability.ts"),
  http: () => import("./suites/http.ts"),
  influxdb: () => import("./suites/influxdb.ts"),
  queues: () => import("./suites/queues.ts"),
  schemes: () => import("./suites/schemes.ts"),
  bursts: () => import("./suites/bursts.ts"),
  sharing: () => import("./suites/sharing.ts"),
  windows: () => import("./suites/windows.ts"),
} satisfies Record<string, () => Promise<{ PARTS: readonly Part[] }>>;

export type SuiteName = keyof typeof SUITES;
export const SUITE_NAMES = Object.keys(SUITES) as readonly SuiteName[];
