// Apart from the schemas, so that the command line can name these without loading zod.

export const MAX_VARIANTS = 20;
export const MAX_SWEEPS = 3;
export const MAX_SWEEP_VALUES = 12;
export const MAX_ROUNDS = 30;
export const DEFAULT_ROUNDS = 5;
/** Fewer rounds say too little about the noise. */
export const MIN_ROUNDS_FOR_WINNER = 3;

/** What a winner is best at: the most events a second, the lowest 99th percentile, or the smallest peak of the queues. */
export const GOALS = ["throughput", "latency", "memory"] as const;
export type Goal = (typeof GOALS)[number];

export const PRESET_NAMES = ["phases", "strategies", "schemes", "queues", "bursts"] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export interface PresetDescription {
  name: PresetName;
  title: string;
  /** What it runs. */
  summary: string;
  /** What the paper found. */
  claim: string;
  paper: string;
}
