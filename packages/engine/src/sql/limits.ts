import { DEFAULT_SQL_LIMITS, HIGHEST_SQL_LIMITS, LOWEST_SQL_LIMITS, type SqlLimits } from "@millrace/shared";
import { UsageError } from "../errors.ts";

/** The text of a result's cells. A result is held whole, and passed on as one message. */
export const MAX_RESULT_BYTES = 128 * 2 ** 20;

export function checkedLimits(given: Partial<SqlLimits>): SqlLimits {
  const checked = (name: keyof SqlLimits): number => {
    const [value, low, high] = [
      given[name] ?? DEFAULT_SQL_LIMITS[name],
      LOWEST_SQL_LIMITS[name],
      HIGHEST_SQL_LIMITS[name],
    ];
    if (Number.isInteger(value) && value >= low && value <= high) return value;
    throw new UsageError(`${name} must be a whole number from ${low} to ${high}`);
  };
  return {
    timeLimitMs: checked("timeLimitMs"),
    memoryLimitBytes: checked("memoryLimitBytes"),
    maxRows: checked("maxRows"),
  };
}

export function outOfTime({ timeLimitMs }: SqlLimits): string {
  return `The query ran past its time limit of ${timeLimitMs / 1000} s (--time-limit, or timeLimitMs)`;
}

export function outOfMemory({ memoryLimitBytes }: SqlLimits): string {
  const mebibytes = Math.round(memoryLimitBytes / 2 ** 20);
  return `The query needs more than its memory limit of ${mebibytes} MiB (--max-memory, or memoryLimitBytes)`;
}

export function tooManyRows({ maxRows }: SqlLimits): string {
  return `The result has more rows than the limit of ${maxRows.toLocaleString("en")} (--max-rows, or maxRows)`;
}

export const TOO_LARGE = `The result is larger than the limit of ${MAX_RESULT_BYTES / 2 ** 20} MiB. Select fewer rows or columns`;
