import { predictInvocation } from "@millrace/shared";
import type { Digests, InvocationMeasurement, InvocationTimes, LatencyDistribution } from "@millrace/shared";
import type { Measurement, Spread } from "@millrace/shared";
import { median, quantile } from "../bench/figures.ts";
import type { Lap } from "./lap-recorder.ts";

const SHARES = [0, 0.01, 0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 0.95, 0.98, 0.99, 0.999, 1];

/** Sums up each variant's laps at one point. */
export function measurementsOf(laps: readonly (readonly Lap[])[], digests: readonly Digests[]): Measurement[] {
  const typicalLaps = laps.map((own) => own.toSorted((a, b) => throughputOf(a) - throughputOf(b))[own.length >> 1]);
  const times = modelTimes(typicalLaps);
  return laps.map((own, variant) => {
    const typical = typicalLaps[variant];
    const { totals, timeMs, batches, queueMemory } = typical;
    const hasLatencies = own.every(({ latenciesMs }) => latenciesMs.length > 0);
    return {
      variant,
      throughput: spreadOf(own.map(throughputOf)),
      totals,
      latencyMs: hasLatencies ? distributionOf(own.flatMap(({ latenciesMs }) => latenciesMs)) : null,
      p99Ms: hasLatencies ? spreadOf(own.map(({ latenciesMs }) => quantile(latenciesMs, 0.99))) : null,
      timeMs,
      batches,
      peakQueuedBytes: typical.peakQueuedBytes === null ? null : spreadOf(own.map((lap) => lap.peakQueuedBytes ?? 0)),
      queueMemory,
      invocation: times && invocationOf(typical, times),
      digests: digests[variant],
    };
  });
}

function throughputOf({ totals }: Lap): number {
  return totals.events / totals.seconds;
}

function spreadOf(rounds: number[]): Spread {
  return { rounds, median: median(rounds), min: Math.min(...rounds), max: Math.max(...rounds) };
}

function distributionOf(samplesMs: readonly number[]): LatencyDistribution {
  const sorted = Float64Array.from(samplesMs).sort();
  const quantiles = SHARES.map((share) => ({ share, ms: sorted[Math.round((sorted.length - 1) * share)] }));
  const [p50, p95, p99, max] = [0.5, 0.95, 0.99, 1].map((share) => quantiles[SHARES.indexOf(share)].ms);
  return { p50, p95, p99, max, quantiles };
}

/** Calls that overlap also wait for each other, so t and d come from the variant that had the fewest in flight. */
function modelTimes(laps: readonly Lap[]): InvocationTimes | null {
  const inFlight = ({ invocation }: Lap): number => invocation?.peakInFlight ?? Infinity;
  const [calmest] = laps.filter(({ timeline }) => timeline.length > 0).sort((a, b) => inFlight(a) - inFlight(b));
  if (calmest === undefined) return null;
  const callMs = median(calmest.timeline.map(({ startedMs, answeredMs }) => answeredMs - startedMs));
  const roundTripMs = Math.min(callMs, calmest.invocation?.times?.roundTripMs ?? 0);
  return { intervalMs: calmest.intervalMs, transactionMs: callMs - roundTripMs, roundTripMs };
}

function invocationOf({ invocation, timeline, totals }: Lap, times: InvocationTimes): InvocationMeasurement | null {
  if (invocation === null || invocation.calls === 0) return null;
  const { operator, calls, scheme, reason, simulatedRoundTripMs, peakInFlight, peakQueueDepth, outOfOrder } =
    invocation;
  // A filter or a flatMap before the operator changes how often its calls come.
  const own = { ...times, intervalMs: (times.intervalMs * totals.events) / calls };
  const prediction = predictInvocation(calls, own);
  const modelMs = scheme === "stsi" && reason === null ? prediction.syncMs : prediction.asyncMs;
  const modelThroughput = (1000 * totals.events) / Math.max(modelMs, Number.EPSILON);
  const counts = { peakInFlight, peakQueueDepth, outOfOrder };
  return { operator, times: own, simulatedRoundTripMs, prediction, modelThroughput, ...counts, timeline };
}
