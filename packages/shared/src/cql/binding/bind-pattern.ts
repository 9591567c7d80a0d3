import { timeFieldsOf } from "../analysis/time-fields.ts";
import type { LogicalNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { AfterMatch, PatternTerm } from "../row-pattern.ts";
import type { Name, PatternSyntax, TermSyntax } from "../syntax/tree.ts";
import { bindCondition, bindExpression } from "./bind-expression.ts";
import { comparableIn } from "./calls.ts";
import { isTimeCall } from "./fields.ts";
import { MatchValues } from "./match-values.ts";
import { checkUnique, matching, refuseUnknown, sameName } from "./names.ts";

const MAX_WRITTEN_OUT = 1000;

/** How many variables it has once its counted repeats are written out. */
function lengthOf(term: TermSyntax): number {
  if ("terms" in term) {
    const orders = term.kind === "permute" ? term.terms.reduce((count, _, index) => count * (index + 1), 1) : 1;
    return orders * term.terms.reduce((length, inner) => length + lengthOf(inner), 0);
  }
  return term.kind === "repeat" ? lengthOf(term.term) * (term.max ?? Math.max(term.min, 1)) : 1;
}

/** In lexicographic order, which is Permute's order of preferment. */
function ordersOf(terms: readonly PatternTerm[]): PatternTerm[][] {
  if (terms.length === 0) return [[]];
  return terms.flatMap((first, index) => ordersOf(terms.toSpliced(index, 1)).map((rest) => [first, ...rest]));
}

/** Adds to `names` each variable as it first appears. `last` is the one term that may be a Not. */
function bindTerm(term: TermSyntax, names: Name[], last: TermSyntax | null): PatternTerm {
  const { at } = term;
  if ("terms" in term) {
    const terms = term.terms.map((inner) => bindTerm(inner, names, last));
    if (term.kind !== "permute") return { kind: term.kind, terms, at };
    return { kind: "alternation", terms: ordersOf(terms).map((order) => ({ kind: "sequence", terms: order, at })), at };
  }
  if (term.kind === "repeat") {
    if (term.max !== null && term.max < Math.max(term.min, 1))
      refuse("A quantifier's maximum must be at least 1, and at least its minimum", at);
    return { ...term, term: bindTerm(term.term, names, last) };
  }
  if (term.kind === "absent" && term !== last) {
    refuse(
      "Not can only end a pattern that has other variables and a Within",
      at,
      "Write Pattern (A Not B) Within 5 Minutes.",
    );
  }
  const known = names.findIndex(({ text }) => sameName(text, term.name.text));
  return { kind: term.kind, variable: known < 0 ? names.push(term.name) - 1 : known, at };
}

/** Rows come in the order of their timestamps, and Order By may only say so. */
function checkOrder({ orderBy }: PatternSyntax, timeFields: readonly string[]): void {
  const other = orderBy.find(({ value, descending }) => {
    return (
      descending ||
      !(isTimeCall(value) || (value.kind === "name" && timeFields.some((field) => sameName(value.name.text, field))))
    );
  });
  if (other)
    refuse(
      "A pattern reads rows in the order of their timestamps, and in no other",
      other.value.at,
      "Leave out Order By.",
    );
}

export function bindPattern(syntax: PatternSyntax, input: LogicalNode): LogicalNode {
  const { subsets, definitions, withinMs, allRows, at } = syntax;
  checkOrder(syntax, timeFieldsOf(input));
  if (withinMs !== null && withinMs < 0) refuse("Within cannot be negative", at);
  if (lengthOf(syntax.term) > MAX_WRITTEN_OUT) {
    const message = `With its repeats and permutations written out this pattern has more than ${MAX_WRITTEN_OUT} variables, which is the limit`;
    refuse(message, syntax.term.at, "Write A+, and test Count(A.*) in Define.");
  }
  const names: Name[] = [];
  const term = bindTerm(
    syntax.term,
    names,
    withinMs !== null && syntax.term.kind === "sequence" ? syntax.term.terms.at(-1)! : null,
  );
  checkUnique([...names, ...subsets.map(({ name }) => name)], "pattern variable");
  checkUnique(
    definitions.map(({ name }) => name),
    "definition",
  );

  const indexOf = (name: Name): number => {
    const [found] = matching(name, names, ({ text }) => text);
    return found
      ? names.indexOf(found)
      : refuseUnknown(
          "variable in the Pattern",
          name,
          names.map(({ text }) => text),
        );
  };
  const members = subsets.map(({ name, members }) => ({
    name: name.text,
    variables: [...new Set(members.map(indexOf))],
  }));
  const variablesOf = (name: Name): number[] =>
    matching(name, members, (subset) => subset.name)[0]?.variables ?? [indexOf(name)];
  const values = new MatchValues(input.columns, timeFieldsOf(input), variablesOf);

  const conditions = new Map(
    definitions.map(({ name, value }) => [indexOf(name), bindCondition(value, values.place("Define"))]),
  );
  const variables = names.map(({ text }, index) => ({ name: text, definition: conditions.get(index) ?? null }));
  const measures = syntax.measures.map(({ value }) => bindExpression(value, values.place("Measures")));
  const partitionBy = syntax.partitionBy.map((key) => {
    const value = key.kind === "name" ? comparableIn("Partition By", values.ofRow(key)) : null;
    return value?.kind === "column"
      ? value.index
      : refuse("A pattern's Partition By takes columns", key.at, "Compute it in a subquery first.");
  });
  const skip = syntax.afterMatch;
  const afterMatch: AfterMatch = "name" in skip ? { to: skip.to, variables: variablesOf(skip.name) } : skip;

  const keys = partitionBy.map((index) => input.columns[index]);
  const others = allRows ? input.columns.filter((column) => !keys.includes(column)) : [];
  const kept = [...keys, ...others].map(({ name }) => ({ text: name, isQuoted: false, at }));
  checkUnique([...kept, ...syntax.measures.map(({ name }) => name)], "column");
  const columns = [
    ...keys,
    ...measures.map(({ type }, index) => ({ name: syntax.measures[index].name.text, type })),
    ...others,
  ];
  if (columns.length === 0)
    refuse("This pattern's result has no columns", at, "Add Measures, such as Measures Count(*) As length.");
  const pattern = { partitionBy, variables, term, values: values.values, measures, allRows, afterMatch, withinMs };
  return { kind: "pattern", input, pattern, columns, yields: "stream", at };
}
