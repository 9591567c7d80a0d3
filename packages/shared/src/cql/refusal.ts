import { CqlError } from "./error.ts";
import { closestName } from "./functions/index.ts";
import type { Span } from "./types.ts";

export function refuse(message: string, at: Span, suggestion: string | null = null): never {
  throw new CqlError(message, at, suggestion);
}

export function didYouMean(name: string, candidates: Iterable<string>): string | null {
  const closest = closestName(name.slice(0, 100), candidates);
  return closest === null ? null : `Did you mean ${closest}?`;
}
