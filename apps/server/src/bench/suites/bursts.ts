import { SCHEDULERS } from "@millrace/shared";
import { atMost, figure, median, type Section } from "../figures.ts";
import { formatCount } from "../format.ts";
import { BurstWorkload, type BurstResult } from "../queries/burst.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { scaled } from "../workload.ts";

const OUTLIER_SHARES = [0, 0.01, 0.05];
const BURST_MS = 400;
/** The burst's rate, against the most that the job can keep up. */
const OVERLOAD = 1.25;
const LATENCY_BOUND_MS = 200;
const CALIBRATION_ROWS = 100_000;
const MAX_ROUNDS = 5;

async function* burstWith(outlierShare: number, { rounds, scale }: BenchOptions): AsyncIterable<Section> {
  const workload = await BurstWorkload.create(outlierShare);
  const calibrationRows = scaled(CALIBRATION_ROWS, scale);
  const rates: number[] = [];
  for (let round = 0; round < 5; round++)
    rates.push(calibrationRows / (await workload.run(calibrationRows, Infinity, { scheduler: "fifo" })).durationMs);
  const rowsPerMs = OVERLOAD * median(rates.slice(2));
  const rows = scaled(rowsPerMs * BURST_MS, scale);

  const results = new Map(SCHEDULERS.map((scheduler) => [scheduler, new Array<BurstResult>()]));
  for (let round = 0; round < Math.min(rounds, MAX_ROUNDS); round++) {
    for (const [scheduler, all] of results)
      all.push(await workload.run(rows, rowsPerMs, { scheduler, latencyBoundMs: LATENCY_BOUND_MS }));
  }
  const answers = new Set([...results.values()].flat().map(({ answer }) => answer));
  if (answers.size > 1) throw new Error(`The schedulers disagree: ${[...answers].join(" against ")}`);

  const fifo = results.get("fifo") as BurstResult[];
  yield {
    title: `a burst in which ${100 * outlierShare}% of the rows are outliers`,
    notes: [
      `${formatCount(rows)} rows at ${OVERLOAD} times the rate that the job can keep up, into queues that can hold them all.`,
      "An outlier always passes the filter, as one ordinary row in 50 does, and costs ten times as much after it.",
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
