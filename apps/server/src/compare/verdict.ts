import { MIN_ROUNDS_FOR_WINNER } from "@millrace/shared";
import type { Agreement, ComparisonPoint, Goal, Measurement, Verdict } from "@millrace/shared";
import { FEW_ROUNDS, leads, mean } from "./statistics.ts";

const MEASURES = {
  // `least` keeps a figure of 0 from having no logarithm.
  throughput: { spread: "throughput", sign: 1, least: 1e-9, words: "throughput", needs: "events" },
  latency: { spread: "p99Ms", sign: -1, least: 1e-3, words: "99th percentile of latency", needs: "results" },
  memory: { spread: "peakQueuedBytes", sign: -1, least: 1, words: "peak of queue memory", needs: "queries" },
} as const;

const LIST = new Intl.ListFormat("en-GB");
const DIFFERENT = "No winner: the results differ, so the variants don't do the same work.";

export interface Judging {
  readonly goal: Goal;
  readonly labels: readonly string[];
  /** How many points the whole comparison has. */
  readonly points: number;
}

export function judgePoint(
  measurements: readonly Pick<Measurement, "throughput" | "p99Ms" | "peakQueuedBytes">[],
  agreement: Agreement["kind"],
  { goal, labels, points }: Judging,
): Verdict {
  if (agreement === "different") return { winner: null, leaders: [], reason: DIFFERENT };
  const { spread, sign, least, words, needs } = MEASURES[goal];
  const scores = measurements.map((each) => each[spread]?.rounds.map((x) => sign * Math.log(Math.max(x, least))) ?? []);
  if (scores.some(({ length }) => length === 0))
    return { winner: null, leaders: [], reason: `No winner: without ${needs} there is no ${words}.` };

  const [best, ...others] = [...scores.keys()].sort((a, b) => mean(scores[b]) - mean(scores[a]));
  const leaders = [best, ...others.filter((other) => !leads(scores[best], scores[other], scores.length * points))];
  if (scores[best].length < MIN_ROUNDS_FOR_WINNER)
    return { winner: null, leaders, reason: `No winner: it takes ${MIN_ROUNDS_FOR_WINNER} rounds to judge the noise.` };
  if (leaders.length > 1) {
    const [names, rounds] = [listed(leaders, labels), scores[best].length];
    // A few rounds can leave even a wide gap unproven, and calling that noise would mislead.
    const reason =
      rounds < FEW_ROUNDS
        ? `No winner: in ${words}, ${rounds} rounds can't tell ${names} apart. Try ${FEW_ROUNDS} or more.`
        : `No winner: in ${words}, the gap between ${names} is within the noise.`;
    return { winner: null, leaders, reason };
  }
  const [ours, theirs] = [best, others[0]].map((variant) => measurements[variant][spread]?.median ?? 0);
  const ratio = theirs === 0 ? "" : `${Number((ours / theirs).toPrecision(3))} times `;
  const lead = `its ${words} is ${ratio || "above "}that of ${labels[others[0]]}, the next best`;
  return { winner: best, leaders, reason: `${labels[best]} wins: ${lead}, which is beyond the noise.` };
}

/** Over a sweep, a winner has won somewhere and is beaten nowhere. */
export function judgeAll(points: readonly Pick<ComparisonPoint, "verdict" | "agreement">[], judging: Judging): Verdict {
  const { labels } = judging;
  if (judging.points === 1) return points[0].verdict;
  if (points.some(({ agreement }) => agreement.kind === "different"))
    return { winner: null, leaders: [], reason: DIFFERENT };
  const verdicts = points.map(({ verdict }) => verdict);
  const leaders = verdicts[0].leaders.filter((variant) => verdicts.every((each) => each.leaders.includes(variant)));
  if (points.length < judging.points)
    return { winner: null, leaders, reason: `No winner: ${points.length} of ${judging.points} points have been run.` };
  if (verdicts.every(({ winner, reason }) => winner === null && reason === verdicts[0].reason)) return verdicts[0];
  if (leaders.length === 0) return { winner: null, leaders, reason: "No winner: which is best depends on the point." };
  const wins = verdicts.filter(({ winner }) => winner === leaders[0]).length;
  if (wins > 0) {
    const reason = `${labels[leaders[0]]} wins at ${wins} of ${points.length} points, and is beaten at none.`;
    return { winner: leaders[0], leaders, reason };
  }
  const reason = `No winner: none leads all others by more than the noise. Beaten at no point: ${listed(leaders, labels)}.`;
  return { winner: null, leaders, reason };
}

function listed(variants: readonly number[], labels: readonly string[]): string {
  const names = variants.map((variant) => labels[variant]);
  return LIST.format(names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names);
}
