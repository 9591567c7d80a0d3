type Unit = "ms" | "s" | "m" | "h" | "d" | `${"millisecond" | "second" | "minute" | "hour" | "day"}${"" | "s"}`;

/** A length of event time: milliseconds (or ticks) as a number, or text such as `"15 minutes"` or `"5s"`. */
export type Duration = number | `${number}${"" | " "}${Unit}`;

const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(|ms|milliseconds?)$/, 1],
  [/^(s|seconds?)$/, 1000],
  [/^(m|minutes?)$/, 60_000],
  [/^(h|hours?)$/, 3_600_000],
  [/^(d|days?)$/, 86_400_000],
];

/** Whole milliseconds. Throws a RangeError that shows the accepted forms. */
export function parseDuration(duration: number | string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) *([a-z]*)$/.exec(String(duration).trim().toLowerCase()) ?? [];
  const ms = Number(amount) * (UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? NaN);
  // 1.1 s is 1100.0000000000002 ms in floating point.
  if (Number.isSafeInteger(Math.round(ms)) && Math.abs(ms - Math.round(ms)) < 1e-6) return Math.round(ms);
  throw new RangeError(`"${duration}" is not a duration in whole milliseconds, such as 250, 5s or "15 minutes"`);
}
