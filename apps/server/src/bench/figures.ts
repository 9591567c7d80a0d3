export interface Target {
  readonly relation: "at least" | "above" | "at most";
  readonly value: number;
}

/** One measured quantity, over all its rounds. */
export interface Figure {
  readonly name: string;
  readonly unit: "events/s" | "×" | "ns" | "ms" | "bytes" | "kB" | "MB" | "%";
  readonly median: number;
  readonly min: number;
  readonly max: number;
  readonly samples: number;
  /** For a ratio of speeds, the ratio over all rounds together, which also counts the rare slow ones. */
  readonly overall?: number;
  /** It is met if the median meets it. */
  readonly target?: Target & { readonly met: boolean };
}

export interface Section {
  readonly title: string;
  /** What the figures include, and how to read them. */
  readonly notes: readonly string[];
  readonly figures: readonly Figure[];
}

/** The time that each contender took for the same segments of events. */
export interface Laps {
  readonly stage: string;
  /** For each segment. */
  readonly events: readonly number[];
  readonly timesMs: Readonly<Record<string, readonly number[]>>;
}

export const atLeast = (value: number): Target => ({ relation: "at least", value });
export const above = (value: number): Target => ({ relation: "above", value });
export const atMost = (value: number): Target => ({ relation: "at most", value });

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The value below which this share of the samples lies, interpolated between its two neighbours. */
export function quantile(samples: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(samples).sort();
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)];
  return below + (sorted[Math.ceil(position)] - below) * (position % 1);
}

export function median(samples: ArrayLike<number>): number {
  return quantile(samples, 0.5);
}

export function figure(name: string, unit: Figure["unit"], samples: readonly number[], target?: Target): Figure {
  const middle = median(samples);
  const spread = { min: Math.min(...samples), max: Math.max(...samples), samples: samples.length };
  return { name, unit, median: middle, ...spread, target: target && { ...target, met: meets(middle, target) } };
}

export function throughputs({ events, timesMs }: Laps): Figure[] {
  const ratesOf = (times: readonly number[]): number[] => times.map((ms, at) => (events[at] / ms) * 1000);
  return Object.entries(timesMs).map(([name, times]) => figure(name, "events/s", ratesOf(times)));
}

/** Compares round by round, so that a slow spell of the machine falls on both sides. */
export function speedRatio({ timesMs }: Laps, name: string, baseline: string, target?: Target): Figure {
  const ratios = timesMs[name].map((ms, at) => timesMs[baseline][at] / ms);
  const overall = sum(timesMs[baseline]) / sum(timesMs[name]);
  return { ...figure(`${name} ÷ ${baseline}`, "×", ratios, target), overall };
}

function meets(measured: number, { relation, value }: Target): boolean {
  if (relation === "above") return measured > value;
  return relation === "at least" ? measured >= value : measured <= value;
}
