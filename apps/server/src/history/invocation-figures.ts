import { DEFAULT_INVOCATION_SETTINGS, type ExecutionSettings, type InvocationRecord } from "@millrace/shared";
import type { InvocationFigures } from "../api/history-types.ts";

/** What an operator did between two of its records. Null if no time has passed. */
export function invocationFiguresOf(
  record: InvocationRecord,
  before: InvocationRecord | undefined,
  { maxInFlight = DEFAULT_INVOCATION_SETTINGS.maxInFlight }: ExecutionSettings,
): Omit<InvocationFigures, "latencyMs"> | null {
  const { operator, scheme, times } = record;
  const durationMs = record.atMs - (before?.atMs ?? 0);
  if (durationMs <= 0) return null;
  // The model: one call every max(i, (t + d) / W), where W calls may be in flight at once.
  const bound = scheme === "stsi" ? 1 : maxInFlight;
  const paceMs = times ? Math.max(times.intervalMs, (times.transactionMs + times.roundTripMs) / bound) : 0;
  return {
    operator,
    durationMs,
    calls: record.calls - (before?.calls ?? 0),
    failed: record.failed - (before?.failed ?? 0),
    peakInFlight: record.inFlight,
    peakQueueDepth: record.queueDepth,
    schemes: { [scheme]: durationMs },
    means: times && paceMs > 0 ? { durationMs, ...times, modelRate: 1000 / paceMs } : null,
  };
}
