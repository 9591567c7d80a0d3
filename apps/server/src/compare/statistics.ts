/*
 * Whether one variant's rounds are really better than another's. Noise multiplies a time rather than adds to it, so
 * all of this works on logarithms. A lead counts if
 *
 *   1. it shows in every round,
 *   2. it is large enough to matter, and
 *   3. Student's two-sample test finds it significant.
 *
 * A winner must lead each of the others. Any variant at any point might do so by luck, so the risk is split among them.
 */
import { MIN_ROUNDS_FOR_WINNER } from "@millrace/shared";

/** The chance of naming a winner anywhere in a comparison of equal variants, where the noise is log-normal. */
const RISK = 0.002;
const LEAST_RATIO = 1.03;
/** A machine has slow spells, and a few rounds can all miss them or all meet them, which no test can see. */
export const FEW_ROUNDS = 5;
const LEAST_RATIO_OF_FEW_ROUNDS = 2;
/** Rounds that happen to agree more closely than this aren't believed. */
const LEAST_DEVIATION = 0.01;

/** Scores are logarithms, higher is better, and both have one for each round. `candidates` could have won by luck. */
export function leads(better: readonly number[], worse: readonly number[], candidates: number): boolean {
  const rounds = better.length;
  if (rounds < MIN_ROUNDS_FOR_WINNER || better.some((score, round) => score <= worse[round])) return false;
  const gap = mean(better) - mean(worse);
  if (gap < Math.log(rounds < FEW_ROUNDS ? LEAST_RATIO_OF_FEW_ROUNDS : LEAST_RATIO)) return false;
  const pooledVariance = Math.max((variance(better) + variance(worse)) / 2, LEAST_DEVIATION ** 2);
  return studentTail(gap / Math.sqrt((2 * pooledVariance) / rounds), 2 * rounds - 2) < RISK / candidates;
}

/** The chance that Student's t is above `t`. For even degrees of freedom this is a finite series. */
export function studentTail(t: number, evenDegrees: number): number {
  const cosineSquared = evenDegrees / (evenDegrees + t * t);
  let sum = 0;
  for (let term = 1, at = 1; at <= evenDegrees / 2; at++) {
    sum += term;
    term *= (cosineSquared * (2 * at - 1)) / (2 * at);
  }
  return (1 - (t / Math.sqrt(evenDegrees + t * t)) * sum) / 2;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function variance(values: readonly number[]): number {
  const middle = mean(values);
  return values.reduce((sum, value) => sum + (value - middle) ** 2, 0) / (values.length - 1);
}
