import { indexesIn } from "../algebra/expressions.ts";
import type { MatchValue, PatternTerm, RowPattern } from "../row-pattern.ts";

/** In the definition of this variable, the value comes from the row being tested and not from the match so far. */
export function isCurrentRow(value: MatchValue, variable: number): boolean {
  return (
    value.kind === "row" && value.from === "last" && value.skip === 0 && (value.variables?.includes(variable) ?? true)
  );
}

/** Notes in `depths` the fewest rows that come before each variable's, and gives the fewest up to the term's end. */
function noteDepths(term: PatternTerm, before: number, depths: number[]): number {
  switch (term.kind) {
    case "sequence":
      return term.terms.reduce((rows, inner) => noteDepths(inner, rows, depths), before);
    case "alternation":
      return Math.min(...term.terms.map((inner) => noteDepths(inner, before, depths)));
    case "repeat":
      return before + (noteDepths(term.term, before, depths) - before) * term.min;
    default:
      depths[term.variable] = Math.min(depths[term.variable], before);
      return before + 1;
  }
}

/** Whether Prev can reach a row before a match's first, so that even an idle partition must be kept. */
export function looksBeforeMatch({ term, variables, values, measures }: RowPattern): boolean {
  const depths = variables.map(() => Infinity);
  noteDepths(term, 0, depths);
  const looksBefore = (index: number, reader: number | null): boolean => {
    const value = values[index];
    if (value.kind !== "row") return false;
    const picked = reader !== null && isCurrentRow(value, reader) ? [reader] : (value.variables ?? [...depths.keys()]);
    return picked.some((variable) => depths[variable] < value.back);
  };
  return (
    measures.flatMap(indexesIn).some((index) => looksBefore(index, null)) ||
    variables.some(({ definition }, at) => definition && indexesIn(definition).some((index) => looksBefore(index, at)))
  );
}
