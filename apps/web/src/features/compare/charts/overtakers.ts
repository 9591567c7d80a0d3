import type { CallSpan } from "@millrace/shared";

/** The calls whose results were passed on before that of an earlier call. */
export function overtakers(calls: Pick<CallSpan, "call" | "releasedMs">[]): Set<number> {
  const early = new Set<number>();
  let latestMs = -Infinity;
  for (const { call, releasedMs } of calls) {
    if (releasedMs < latestMs) early.add(call);
    latestMs = Math.max(latestMs, releasedMs);
  }
  return early;
}
