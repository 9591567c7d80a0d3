import type { Span } from "@millrace/shared/cql";

/** The spans within a part of a plan. Equal parts have theirs in the same order, whatever texts they came from. */
export function spansIn(part: unknown, skips: (part: object) => boolean = () => false): Span[] {
  if (typeof part !== "object" || part === null || skips(part)) return [];
  return Object.entries(part)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([name, member]) => (name === "at" ? [member as Span] : spansIn(member, skips)));
}
