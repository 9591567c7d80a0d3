import type { ExecutionSettings, GeneratorChange } from "@millrace/shared";
import { DEFAULT_INVOCATION_SETTINGS, DEFAULT_QUERY_SETTINGS } from "@millrace/shared";
import { formatCount } from "@millrace/shared/counts";

/** Such as `strategy serial, threads 2`. Empty if nothing has changed. */
export function describeSettings(before: ExecutionSettings, after: ExecutionSettings): string {
  const old: Record<string, unknown> = { ...DEFAULT_INVOCATION_SETTINGS, ...DEFAULT_QUERY_SETTINGS, ...before };
  return Object.entries(after)
    .filter(([name, value]) => value !== undefined && value !== old[name])
    .map(([name, value]) => `${name} ${String(value)}`)
    .join(", ");
}

/** Such as `rate 5,000/s, skew 0.9`. Empty if nothing has changed. */
export function describeGenerator({ rate, settings = {} }: GeneratorChange): string {
  const pace = rate === undefined ? [] : [rate === null ? "full speed" : `rate ${formatCount(rate)}/s`];
  return [...pace, ...Object.entries(settings).map(([name, text]) => `${name} ${text}`)].join(", ");
}
