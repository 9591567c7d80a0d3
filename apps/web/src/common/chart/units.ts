import { formatBytes, formatCompact, formatDuration, formatNumber, formatRate } from "../format.ts";

export type Unit = "rate" | "time" | "count" | "bytes";

/** Each says its unit, so that an axis needs no title. */
export const FORMATS: Record<Unit, (value: number) => string> = {
  rate: formatRate,
  time: (durationMs) => (durationMs < 60_000 ? formatDuration(durationMs) : `${formatNumber(durationMs / 60_000)} min`),
  count: formatCompact,
  bytes: formatBytes,
};

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const day = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

/** In local time, with the day unless that is today, and with milliseconds if `precisionMs` calls for them. */
export function formatMoment(at: number, precisionMs = 1000): string {
  const date = new Date(at);
  const fraction = precisionMs < 1000 ? `.${String(date.getMilliseconds()).padStart(3, "0")}` : "";
  const isToday = date.toDateString() === new Date().toDateString();
  return `${isToday ? "" : `${day.format(date)}, `}${clock.format(date)}${fraction}`;
}

/** A label of a time axis whose ticks are `intervalMs` apart. */
export function formatTick(at: number, intervalMs: number): string {
  const date = new Date(at);
  const time = [date.getHours(), date.getMinutes(), date.getSeconds()].map((part) => String(part).padStart(2, "0"));
  if (intervalMs >= 60_000) return time.join("") === "000000" ? day.format(date) : time.slice(0, 2).join(":");
  const fraction = String(date.getMilliseconds()).padStart(3, "0");
  const digits = intervalMs >= 1000 ? 0 : intervalMs % 100 === 0 ? 1 : intervalMs % 10 === 0 ? 2 : 3;
  return digits === 0 ? time.join(":") : `${time.join(":")}.${fraction.slice(0, digits)}`;
}
