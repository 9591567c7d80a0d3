import type { Guess } from "./column-type.ts";
import { suggests } from "./name-hints.ts";

export function timeFieldOf(
  columns: readonly { name: string }[],
  guesses: readonly Pick<Guess, "type">[],
): string | null {
  const namesOf = (kind: string): string[] =>
    columns
      .filter((_, at) => guesses[at].type.spec.kind === kind && !guesses[at].type.spec.nullable)
      .map(({ name }) => name);
  const times = namesOf("timestamp");
  return (
    times.find(suggests.ticks) ??
    times.find(suggests.time) ??
    times.at(0) ??
    namesOf("int").find(suggests.ticks) ??
    null
  );
}
