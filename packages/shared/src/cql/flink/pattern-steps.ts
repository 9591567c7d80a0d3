import { signatureOf } from "../algebra/signature.ts";
import { isCurrentRow } from "../analysis/pattern-reach.ts";
import type { Expression } from "../expression.ts";
import { refuse } from "../refusal.ts";
import type { PatternTerm, RowPattern } from "../row-pattern.ts";
import type { Span } from "../types.ts";

/** A variable and how often it repeats. */
export interface Step {
  readonly variable: number;
  readonly min: number;
  readonly max: number | null;
  readonly reluctant: boolean;
  readonly at: Span;
}

/**
 * A pattern as the plain sequence that Flink takes. Flink's greedy repeat never gives a row back, as SQL's does, so the
 * two agree only if no row can both continue a repeat and end it.
 */
export function stepsOf(pattern: RowPattern): Step[] {
  const steps = flatten(pattern.term);
  const repeated = steps.find((step, at) => steps.findIndex(({ variable }) => variable === step.variable) < at);
  if (repeated)
    refuse("On Flink, a variable may stand only once in a pattern", repeated.at, "Define another one like it.");
  const [first, last] = [steps[0], steps[steps.length - 1]];
  if (first.min === 0) refuse("On Flink, a pattern can't begin with an optional variable", first.at);
  if (isFlexible(last))
    refuse(
      "On Flink, a pattern can't end in a repeat of open length",
      last.at,
      "End it with a variable for the row that follows.",
    );

  const flexible = steps.filter(isFlexible);
  if (flexible.length > 0 && pattern.withinMs === null)
    refuse("Flink may hold a match back for ever unless the pattern has a time limit", flexible[0].at, "Add Within.");
  for (const step of flexible) {
    if (step.reluctant && flexible.length === 1 && step.max !== 1) continue;
    const later = steps.slice(steps.indexOf(step) + 1);
    const next = later.slice(0, later.findIndex(({ min }) => min > 0) + 1);
    const rival = next.find(({ variable }) => !areExclusive(pattern, step.variable, variable));
    if (!rival) continue;
    const [a, b] = [step, rival].map(({ variable }) => pattern.variables[variable].name);
    refuse(
      `Flink's repeats don't backtrack, and a row might satisfy both ${a} and ${b}`,
      step.at,
      "Define them by opposite comparisons of the same values.",
    );
  }
  return steps;
}

export function isFlexible({ min, max }: Step): boolean {
  return min !== max;
}

function flatten(term: PatternTerm): Step[] {
  const { at } = term;
  if (term.kind === "sequence") return term.terms.flatMap(flatten);
  if (term.kind === "variable") return [{ variable: term.variable, min: 1, max: 1, reluctant: false, at }];
  if (term.kind === "repeat" && term.term.kind === "variable" && term.max !== 0)
    return [{ ...term, variable: term.term.variable }];
  const what = { absent: "Not", alternation: "a choice or Permute", repeat: "a repeated group" }[term.kind];
  return refuse(`Flink's patterns can't have ${what}`, at);
}

/** Whether each operator holds for less, equal and greater. */
const OUTCOMES = new Map(Object.entries({ "<": "L", "<=": "LE", "=": "E", ">=": "EG", ">": "G", "<>": "LG" }));

interface Comparison {
  readonly left: string;
  readonly right: string;
  readonly bound: unknown;
  readonly outcomes: string;
}

/** Whether the two definitions, tried on one row after the same rows, have conditions that contradict each other. */
function areExclusive(pattern: RowPattern, a: number, b: number): boolean {
  const others = comparisonsOf(pattern, b, a);
  return comparisonsOf(pattern, a, b).some((one) => others.some((other) => contradict(one, other)));
}

function contradict(a: Comparison, b: Comparison): boolean {
  if (a.left !== b.left) return false;
  if (a.right === b.right) return ![...a.outcomes].some((outcome) => b.outcomes.includes(outcome));
  if (typeof a.bound === "string" && typeof b.bound === "string") return a.outcomes === "E" && b.outcomes === "E";
  if (typeof a.bound !== "number" || typeof b.bound !== "number" || a.bound === b.bound) return false;
  const [low, high] = a.bound < b.bound ? [a, b] : [b, a];
  return !low.outcomes.includes("G") && !high.outcomes.includes("L");
}

function comparisonsOf(pattern: RowPattern, variable: number, rival: number): Comparison[] {
  const { definition } = pattern.variables[variable];
  const conjuncts = definition?.kind === "and" ? definition.args : definition ? [definition] : [];

  /** Equal only for parts that have the same value in both definitions. */
  function spell(expression: Expression): string {
    if (expression.kind === "call") return `${expression.name}(${expression.args.map(spell).join()})`;
    if (expression.kind === "cast") return `${JSON.stringify(expression.type)}(${spell(expression.arg)})`;
    if (expression.kind === "literal") return JSON.stringify(expression.value);
    const value = expression.kind === "column" ? pattern.values[expression.index] : null;
    if (value?.kind === "row" && isCurrentRow(value, variable)) return `${signatureOf(value.value)}-${value.back}`;
    const isSettled =
      value && "variables" in value && value.variables?.every((each) => each !== variable && each !== rival);
    return isSettled ? signatureOf(value) : `of ${variable}`;
  }

  return conjuncts.flatMap((conjunct) => {
    const outcomes = conjunct.kind === "call" ? OUTCOMES.get(conjunct.name) : undefined;
    if (conjunct.kind !== "call" || outcomes === undefined) return [];
    const boundOf = (arg: Expression): unknown => (arg.kind === "literal" ? arg.value : undefined);
    const [left, right] = conjunct.args;
    const mirrored = outcomes.replace(/[LG]/g, (outcome) => (outcome === "L" ? "G" : "L"));
    return [
      { left: spell(left), right: spell(right), bound: boundOf(right), outcomes },
      { left: spell(right), right: spell(left), bound: boundOf(left), outcomes: mirrored },
    ];
  });
}
