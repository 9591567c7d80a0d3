import { CqlError } from "./error.ts";
import { closestName } from "./functions/index.ts";
import type { Span } from "./types.ts";

export const MAX_NESTING = 200;

export function refuse(message: string, at: Span, suggestion: string | null = null): never {
  throw new CqlError(message, at, suggestion);
}

export function refuseNesting(at: Span): never {
  refuse(`This is nested too deeply: the limit is ${MAX_NESTING} levels`, at, "Write it in flatter steps.");
}

export function didYouMean(name: string, candidates: Iterable<string>): string | null {
  const closest = closestName(name.slice(0, 100), candidates);
  return closest === null ? null : `Did you mean ${closest}?`;
}
