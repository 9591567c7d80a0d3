import { addHistograms, type Latencies } from "@millrace/shared";
import type { BatchFigures, InvocationFigures, QueryFigures, Shares } from "../api/history-types.ts";
import { combineCounts, type Span, type SpanInvocation } from "./span.ts";

type Merge<Part> = (a: Part | null, b: Part | null) => Part | null;

function orEither<Part>(merge: (a: Part, b: Part) => Part): Merge<Part> {
  return (a, b) => (a && b ? merge(a, b) : (a ?? b));
}

function addShares(a: Shares, b: Shares): Shares {
  const sum = { ...a };
  for (const choice in b) sum[choice] = (sum[choice] ?? 0) + b[choice];
  return sum;
}

export const mergeLatencies = orEither<Latencies>((a, b) => ({
  histogram: addHistograms(a.histogram, b.histogram),
  maxMs: Math.max(a.maxMs, b.maxMs),
}));

export const mergeBatches = orEither<BatchFigures>((a, b) => ({
  count: a.count + b.count,
  firstId: Math.min(a.firstId, b.firstId),
  lastId: Math.max(a.lastId, b.lastId),
  slowest: (a.slowest?.latencyMs ?? -Infinity) >= (b.slowest?.latencyMs ?? -Infinity) ? a.slowest : b.slowest,
  timeMs: {
    useful: a.timeMs.useful + b.timeMs.useful,
    construction: a.timeMs.construction + b.timeMs.construction,
    exploration: a.timeMs.exploration + b.timeMs.exploration,
    abort: a.timeMs.abort + b.timeMs.abort,
  },
  strategies: addShares(a.strategies, b.strategies),
}));

export const mergeQueries = orEither<QueryFigures>((a, b) => ({
  peakSynopsisBytes: Math.max(a.peakSynopsisBytes, b.peakSynopsisBytes),
  peakQueuedBytes: Math.max(a.peakQueuedBytes, b.peakQueuedBytes),
  schedulers: addShares(a.schedulers, b.schedulers),
}));

const mergeMeans = orEither<NonNullable<InvocationFigures["means"]>>((a, b) => {
  const durationMs = a.durationMs + b.durationMs;
  const mean = (name: keyof typeof a): number => a[name] + ((b[name] - a[name]) * b.durationMs) / durationMs;
  return {
    durationMs,
    intervalMs: mean("intervalMs"),
    transactionMs: mean("transactionMs"),
    roundTripMs: mean("roundTripMs"),
    modelRate: mean("modelRate"),
  };
});

export function mergeInvocations(earlier: SpanInvocation[], later: SpanInvocation[]): SpanInvocation[] {
  const byOperator = new Map(earlier.map((figures) => [figures.operator, figures]));
  for (const b of later) {
    const a = byOperator.get(b.operator);
    const merged = a && {
      operator: a.operator,
      durationMs: a.durationMs + b.durationMs,
      calls: a.calls + b.calls,
      failed: a.failed + b.failed,
      peakInFlight: Math.max(a.peakInFlight, b.peakInFlight),
      peakQueueDepth: Math.max(a.peakQueueDepth, b.peakQueueDepth),
      schemes: addShares(a.schemes, b.schemes),
      means: mergeMeans(a.means, b.means),
      latencies: mergeLatencies(a.latencies, b.latencies),
    };
    byOperator.set(b.operator, merged ?? b);
  }
  return [...byOperator.values()];
}

/** Counts and histograms add up, peaks take the higher, and means are weighted by time. */
export function mergeSpans(earlier: Span, later: Span): Span {
  return {
    fromAt: earlier.fromAt,
    toAt: later.toAt,
    ...combineCounts(earlier, later, (a, b) => a + b),
    peakRates: {
      events: Math.max(earlier.peakRates.events, later.peakRates.events),
      transactions: Math.max(earlier.peakRates.transactions, later.peakRates.transactions),
    },
    batches: mergeBatches(earlier.batches, later.batches),
    queries: mergeQueries(earlier.queries, later.queries),
    invocations: mergeInvocations(earlier.invocations, later.invocations),
    latencies: {
      transactions: mergeLatencies(earlier.latencies.transactions, later.latencies.transactions),
      queries: mergeLatencies(earlier.latencies.queries, later.latencies.queries),
    },
  };
}
