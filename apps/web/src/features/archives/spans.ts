import { countOf } from "../../common/format.ts";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const UNITS: [string, number][] = [
  ["day", DAY_MS],
  ["hour", HOUR_MS],
  ["minute", MINUTE_MS],
  ["second", 1000],
];

/** Exactly, in the largest unit that fits: "36 hours". */
export function formatSpan(spanMs: number): string {
  const [unit, unitMs] = UNITS.find(([, each]) => spanMs % each === 0) ?? ["millisecond", 1];
  return countOf(spanMs / unitMs, unit);
}
