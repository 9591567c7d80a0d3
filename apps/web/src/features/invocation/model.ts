import type { ExecutionSettings, InvocationRecord } from "@millrace/shared";
import { DEFAULT_INVOCATION_SETTINGS } from "@millrace/shared/invocation";

/** Calls a second under the scheme in force: one every max(i, (t + d) / W), where W calls may be in flight at once. */
export function modelRate({ scheme, times }: InvocationRecord, settings: ExecutionSettings): number | undefined {
  if (!times) return undefined;
  const bound = scheme === "stsi" ? 1 : (settings.maxInFlight ?? DEFAULT_INVOCATION_SETTINGS.maxInFlight);
  const paceMs = Math.max(times.intervalMs, (times.transactionMs + times.roundTripMs) / bound);
  return paceMs > 0 ? 1000 / paceMs : undefined;
}
