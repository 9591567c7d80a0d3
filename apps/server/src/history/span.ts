import { percentileOf, type Latencies, type LatencyMs } from "@millrace/shared";
import type { Counts, HistoryPoint, InvocationFigures } from "../api/history-types.ts";

export interface SpanInvocation extends Omit<InvocationFigures, "latencyMs"> {
  latencies: Latencies | null;
}

/** What a run did in a stretch of time, in figures that stay true when stretches are merged. A stored format. */
export interface Span extends Omit<HistoryPoint, "latencyMs" | "invocations"> {
  invocations: SpanInvocation[];
  latencies: { transactions: Latencies | null; queries: Latencies | null };
}

export const NO_COUNTS: Readonly<Counts> = { events: 0, outputRows: 0, committed: 0, aborted: 0 };

export function combineCounts(a: Counts, b: Counts, combine: (a: number, b: number) => number): Counts {
  return {
    events: combine(a.events, b.events),
    outputRows: combine(a.outputRows, b.outputRows),
    committed: combine(a.committed, b.committed),
    aborted: combine(a.aborted, b.aborted),
  };
}

export function percentilesOf(latencies: Latencies | null): LatencyMs | null {
  if (latencies === null) return null;
  const { histogram, maxMs } = latencies;
  const at = (share: number): number => Math.min(maxMs, percentileOf(histogram, share));
  return { p50: at(0.5), p95: at(0.95), p99: at(0.99), max: maxMs };
}

export function pointOf({ latencies, ...figures }: Span): HistoryPoint {
  const latencyMs = { transactions: percentilesOf(latencies.transactions), queries: percentilesOf(latencies.queries) };
  const invocations = figures.invocations.map(({ latencies: own, ...rest }) => ({
    ...rest,
    latencyMs: percentilesOf(own),
  }));
  return { ...figures, invocations, latencyMs };
}
