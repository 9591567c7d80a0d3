import { SCHEDULERS } from "@millrace/shared";
import { formatCount } from "@millrace/shared/counts";
import { atMost, figure, type Section } from "../figures.ts";
import { BurstWorkload, type BurstResult } from "../queries/burst.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { scaled } from "../workload.ts";

const OUTLIER_SHARES = [0, 0.01, 0.05];
const BURST_MS = 250;
/** The burst's rate, against the most that the job can keep up. */
const OVERLOAD = 1.6;
const LATENCY_BOUND_MS = 300;
const FIRST_GUESS_ROWS_PER_MS = 100;
const CALIBRATION_MS = 150;
const WARM_UP_ROUNDS = 5;
const MAX_ROUNDS = 5;

async function* burstWith(outlierShare: number, { rounds, scale }: BenchOptions): AsyncIterable<Section> {
  const workload = await BurstWorkload.create(outlierShare);
  let capacity = FIRST_GUESS_ROWS_PER_MS;
  const calibrate = async (): Promise<void> => {
    capacity = await workload.capacity(scaled(capacity * CALIBRATION_MS, scale));
  };
  for (let round = 0; round < WARM_UP_ROUNDS; round++) await calibrate();
  const rows = scaled(OVERLOAD * capacity * BURST_MS, scale);

  const results = new Map(SCHEDULERS.map((scheduler) => [scheduler, new Array<BurstResult>()]));
  for (let round = 0; round < Math.min(rounds, MAX_ROUNDS); round++) {
    for (const [scheduler, all] of results) {
      // A machine's speed drifts, and the backlog is the small difference of two rates.
      await calibrate();
      all.push(await workload.run(rows, OVERLOAD * capacity, { scheduler, latencyBoundMs: LATENCY_BOUND_MS }));
    }
  }
  const answers = new Set([...results.values()].flat().map(({ answer }) => answer));
  if (answers.size > 1) throw new Error(`The schedulers disagree: ${[...answers].join(" against ")}`);

  const fifo = results.get("fifo") as BurstResult[];
  yield {
    title: `a burst in which ${100 * outlierShare}% of the rows are outliers`,
    notes: [
      `${formatCount(rows)} rows at ${OVERLOAD} times the rate that the job kept up just before, into queues that can hold them all.`,
      "An outlier always passes the filter, as one ordinary row in 50 does, and costs ten times as much after it.",
      "A second query has rare and very costly rows, which chain starves.",
      "Latency is open-loop: from when a row was due to when its result left.",
    ],
    figures: [
      ...[...results].map(([name, all]) =>
        figure(
          `${name}: peak queue memory`,
          "kB",
          all.map(({ peakQueuedBytes }) => peakQueuedBytes / 1000),
        ),
      ),
      ...[...results].map(([name, all]) =>
        figure(
          `${name}: worst latency`,
          "ms",
          all.map(({ worstLatencyMs }) => worstLatencyMs),
          name === "chain-flush" ? atMost(LATENCY_BOUND_MS) : undefined,
        ),
      ),
      figure(
        "peak queue memory, chain ÷ fifo",
        "×",
        (results.get("chain") as BurstResult[]).map(
          ({ peakQueuedBytes }, round) => peakQueuedBytes / fifo[round].peakQueuedBytes,
        ),
        atMost(0.5),
      ),
    ],
  };
}

export const PARTS: readonly Part[] = OUTLIER_SHARES.map((share) => (options) => burstWith(share, options));
