// What the benchmarks against other engines share with `millrace bench`.
export { Digest } from "./digest.ts";
export { atLeast, median, speedRatio, sum, throughputs, type Section } from "./figures.ts";
export { formatCount, formatSection } from "./format.ts";
export { race, type Answer, type Contender, type Track } from "./race.ts";
export type { BenchOptions } from "./suite.ts";
