import type { PatternTerm } from "@millrace/shared/cql";

/*
 * A pattern as a position automaton: a state for each occurrence of a variable, with counted repeats written out. Each
 * lists what may come next in SQL's order of preferment, so the first path that succeeds is the preferred match.
 *
 *   A B+ C?     start: [A]    A: [B]    B: [B, C, ACCEPT]    C: [ACCEPT]
 *
 * As in SQL and Perl, an iteration that matches no row is the last of its repeat, once the minimum is met.
 */

/** Among the first states of a part, this stands for whatever follows the part. */
export const ACCEPT = -1;

export interface State {
  readonly variable: number;
  /** `Not X`: it lets rows pass that don't satisfy X, and accepts when the time is up. */
  readonly isAbsence: boolean;
  next: readonly number[];
}

export interface Automaton {
  readonly states: readonly State[];
  readonly start: readonly number[];
}

interface Part {
  readonly first: readonly number[];
  /** Says what comes after the part. */
  link(next: readonly number[]): void;
}

const NOTHING: Part = { first: [ACCEPT], link: () => {} };

export function buildAutomaton(pattern: PatternTerm): Automaton {
  const states: State[] = [];

  function partOf(term: PatternTerm): Part {
    if (term.kind === "repeat") return repeat(term, () => partOf(term.term));
    if ("terms" in term) return (term.kind === "sequence" ? sequence : alternation)(term.terms.map(partOf));
    const state: State = { variable: term.variable, isAbsence: term.kind === "absent", next: [] };
    return { first: [states.push(state) - 1], link: (next) => (state.next = next) };
  }

  const whole = partOf(pattern);
  whole.link([ACCEPT]);
  return { states, start: whole.first };
}

function repeat({ min, max, reluctant }: PatternTerm & { kind: "repeat" }, copy: () => Part): Part {
  const copies = Array.from({ length: max ?? Math.max(min, 1) }, copy);
  if (max === null) copies.push(loop(copies.pop() as Part, reluctant));
  const rest = copies.splice(min).reduceRight((later, body) => optional(body, later, reluctant), NOTHING);
  return sequence([...copies, rest]);
}

function followedBy(first: readonly number[], next: readonly number[]): number[] {
  return [...new Set(first.flatMap((state) => (state === ACCEPT ? next : state)))];
}

function orNothing(first: readonly number[], reluctant: boolean): number[] {
  return [...new Set(reluctant ? [ACCEPT, ...first] : [...first, ACCEPT])];
}

function sequence(parts: readonly Part[]): Part {
  return {
    first: parts.reduceRight<readonly number[]>((next, part) => followedBy(part.first, next), [ACCEPT]),
    link(after) {
      let next = after;
      for (const part of parts.toReversed()) {
        part.link(next);
        next = followedBy(part.first, next);
      }
    },
  };
}

function alternation(parts: readonly Part[]): Part {
  return {
    first: [...new Set(parts.flatMap((part) => part.first))],
    link: (next) => parts.forEach((part) => part.link(next)),
  };
}

/** Once or more. */
function loop(body: Part, reluctant: boolean): Part {
  return { first: body.first, link: (next) => body.link(followedBy(orNothing(body.first, reluctant), next)) };
}

/** The body or nothing. `later` can only follow a body that took rows. */
function optional(body: Part, later: Part, reluctant: boolean): Part {
  return {
    first: orNothing(body.first, reluctant),
    link(next) {
      later.link(next);
      body.link(followedBy(later.first, next));
    },
  };
}

/** For each state that can be reached from these, the fewest rows that come before its own. */
export function depthsFrom({ states }: Automaton, origins: readonly number[]): Map<State, number> {
  const statesOf = (indexes: readonly number[]): State[] =>
    indexes.filter((at) => at !== ACCEPT).map((at) => states[at]);
  const depths = new Map(statesOf(origins).map((state) => [state, 0]));
  for (const [state, depth] of depths) {
    for (const next of statesOf(state.next)) if (!depths.has(next)) depths.set(next, depth + 1);
  }
  return depths;
}
