// Limits that every command, process and thread must agree on. They come from the environment, which all of them inherit.

interface Limit {
  readonly variable: string;
  readonly usual: number;
  readonly most: number;
}

/** Deeper values and queries would come near the end of the stack. */
const NESTING: Limit = { variable: "MILLRACE_MAX_NESTING", usual: 200, most: 500 };
const SOURCE: Limit = { variable: "MILLRACE_MAX_SOURCE_MIB", usual: 2, most: 64 };

/** A browser has none. */
const environment = (globalThis as { process?: { env: Record<string, string | undefined> } }).process?.env ?? {};

/** Null if the variable holds no valid value. */
function valueOf({ variable, usual, most }: Limit): number | null {
  const value = Number(environment[variable] || usual);
  return Number.isInteger(value) && value >= 1 && value <= most ? value : null;
}

export const MAX_NESTING = valueOf(NESTING) ?? NESTING.usual;
export const MAX_SOURCE_BYTES = (valueOf(SOURCE) ?? SOURCE.usual) * 2 ** 20;

/** Each limit with its setting, for messages. */
export const NESTING_LIMIT = `${MAX_NESTING} levels (${NESTING.variable})`;
export const SOURCE_LIMIT = `${MAX_SOURCE_BYTES / 2 ** 20} MiB (${SOURCE.variable})`;

/** What is wrong with the settings, or null. */
export function faultOfLimits(): string | null {
  const wrong = [NESTING, SOURCE].find((limit) => valueOf(limit) === null);
  return wrong ? `${wrong.variable} must be a whole number from 1 to ${wrong.most}` : null;
}
