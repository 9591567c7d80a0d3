// What the benchmarks against other engines share with `millrace bench`.
export { formatCount } from "@millrace/shared/counts";
export { flinkLibraries } from "../flink/submit.ts";
export { Digest } from "./digest.ts";
export { atLeast, atMost, figure, median, speedRatio, sum, throughputs, type Section } from "./figures.ts";
export { formatSection } from "./format.ts";
export { race, type Answer, type Contender, type Track } from "./race.ts";
export type { BenchOptions } from "./suite.ts";
