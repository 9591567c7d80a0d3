import { UsageError } from "@millrace/engine";
import type { Agreement, ComparisonPoint, ComparisonProgress, ComparisonResult, RunTotals } from "@millrace/shared";
import { availableParallelism } from "node:os";
import { inTurn } from "../bench/invocation/invoke-run.ts";
import { disagreementOfCounts, warmUpAndCheck } from "./agreement.ts";
import { areCoresBusy } from "./busy-cores.ts";
import { pointName, pointsOf, type Contest, type Point } from "./contest.ts";
import type { Lap } from "./lap-recorder.ts";
import { measurementsOf } from "./measurements.ts";
import { judgeAll, judgePoint, type Judging } from "./verdict.ts";
import { warningsOf } from "./warnings.ts";

const PUBLISH_EVERY_MS = 1000;
const BUSY = "Other work was using the cores, so the figures are noisier than they could be.";

/** Each is waited for between laps, so that reporting costs no lap anything. */
export interface Audience {
  onProgress(progress: ComparisonProgress): Promise<void>;
  /** All that is known so far. */
  onResult(result: ComparisonResult): Promise<void>;
}

/** Runs the variants one at a time: at each point a warm-up of each, and then rounds in changing order. */
export async function runContest(contest: Contest, scratchDir: string, audience: Audience): Promise<void> {
  const { job, goal, rounds, variants, sweeps, phases } = contest;
  const labels = variants.map(({ label }) => label);
  const planned = pointsOf(sweeps);
  const judging: Judging = { goal, labels, points: planned.length };
  const total = planned.length * variants.length * (rounds + 1);
  const warnings = new Set<string>();
  const points: ComparisonPoint[] = [];
  let done = 0;

  const publish = (sofar: ComparisonPoint[]): Promise<void> =>
    audience.onResult({
      ...{ job, goal, rounds, cores: availableParallelism(), variants, sweeps, phases, points: sofar },
      agreement: worstAgreement(sofar, contest),
      verdict: judgeAll(sofar, judging),
      warnings: [...new Set([...contest.warnings, ...warnings])],
    });

  if (await areCoresBusy()) warnings.add(BUSY);
  for (const point of planned) {
    const announce = (variant: number, lap: string): Promise<void> => {
      const step = [pointName(sweeps, point) ?? [], labels[variant], lap].flat().join(", ");
      return audience.onProgress({ done: done++, total, step });
    };
    let latest!: ComparisonPoint;
    let publishedAtMs = performance.now();
    for await (latest of runPoint(contest, point, judging, scratchDir, announce)) {
      // Whoever watches draws it on the same cores.
      if (planned.length > 1 || performance.now() - publishedAtMs < PUBLISH_EVERY_MS) continue;
      await publish([latest]);
      publishedAtMs = performance.now();
    }
    points.push(latest);
    for (const measurement of latest.measurements)
      for (const warning of warningsOf(measurement, contest)) warnings.add(warning);
    if (point === planned.at(-1) && (await areCoresBusy())) warnings.add(BUSY);
    await publish(points);
  }
  await audience.onProgress({ done, total, step: "finished" });
}

/** Gives the point when it is finished and, if it is the only one, after each round. */
async function* runPoint(
  contest: Contest,
  point: Point,
  judging: Judging,
  scratchDir: string,
  announce: (variant: number, lap: string) => Promise<void>,
): AsyncIterable<ComparisonPoint> {
  const { rounds, repeatsInput } = contest;
  const { labels } = judging;
  const entrants = await contest.enter(point);
  const checked = await warmUpAndCheck(entrants, labels, scratchDir, (variant) => announce(variant, "warming up"));
  const digests = checked.warmUps.map((warmUp) => warmUp.digests);
  let { agreement } = checked;
  const laps = entrants.map((): Lap[] => []);
  for (let round = 0; round < rounds; round++) {
    let first: RunTotals | undefined;
    for (const variant of inTurn([...entrants.keys()], round)) {
      await announce(variant, `round ${round + 1} of ${rounds}`);
      const lap = await entrants[variant].time();
      laps[variant].push(lap);
      const expected = repeatsInput ? checked.warmUps[variant].totals : (first ??= lap.totals);
      if (lap.totals.events !== expected.events) {
        throw new UsageError(
          "The input changed between two runs. Use a file that is finished, or end the archive's range",
        );
      }
      if (agreement.kind !== "different")
        agreement = disagreementOfCounts(labels[variant], lap.totals, expected) ?? agreement;
    }
    if (judging.points > 1 && round + 1 < rounds) continue;
    const measurements = measurementsOf(laps, digests);
    const unfinished = {
      winner: null,
      leaders: [],
      reason: `No winner: ${round + 1} of ${rounds} rounds have been run.`,
    };
    // Judging after every round would give luck a chance each time.
    const verdict = round + 1 < rounds ? unfinished : judgePoint(measurements, agreement.kind, judging);
    yield { ...point, measurements, agreement, verdict };
  }
}

function worstAgreement(points: readonly ComparisonPoint[], { sweeps }: Contest): Agreement {
  const having = (kind: Agreement["kind"]): ComparisonPoint | undefined =>
    points.find(({ agreement }) => agreement.kind === kind);
  const point = having("different") ?? having("reordered") ?? points[0];
  const { agreement } = point;
  if (agreement.kind !== "different" || point.sweep === null) return agreement;
  return { ...agreement, summary: `${agreement.summary} That is at ${pointName(sweeps, point)}.` };
}
