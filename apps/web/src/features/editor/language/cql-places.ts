/* Completion in the places that have a grammar of their own: declarations, windows and patterns. */
import * as FORMS from "./cql-forms.ts";
import { quoted, type Relation } from "./cql-names.ts";
import { columns, forms, functions, relations, UNITS, words, type Suggestion } from "./cql-suggestions.ts";
import { is, isGroup, nameOf, type Group, type Part } from "./cql-tokens.ts";

const BEFORE_OPERAND = [
  ...["select", "distinct", "where", "by", "having", "qualify", "on", "and", "or", "not", "case", "when", "then"],
  ...["else", "between", "like", "ilike", "in", "from", "for", "measures", "as"],
];
export const TYPES = words(FORMS.CQL_TYPES, "type");

export function wantsOperand(before: readonly Part[]): boolean {
  const last = before.at(-1);
  // A star is an item, and no operator, where an operand was wanted before it.
  if (is(last, "*")) return !is(before.at(-2), ".") && !wantsOperand(before.slice(0, -1));
  return !last || last.kind === "symbol" || is(last, ...BEFORE_OPERAND);
}

export function inDeclaration(path: readonly Group[], before: readonly Part[], isGenerator: boolean): Suggestion[] {
  const list = path[0].parts.find(isGroup)?.parts ?? [];
  const names = list.flatMap(
    (part, at) => ((at === 0 || is(list[at - 1], ",")) && !is(part, "primary") && nameOf(part)) || [],
  );
  const declared = names.map((name): Suggestion => ({ kind: "column", label: name, insert: quoted(name) }));
  const last = before.at(-1);
  if (path.length === 1) {
    if (is(last, "by")) return declared;
    return before.some(isGroup)
      ? [...(last?.kind === "number" || is(last, "in") ? UNITS : []), ...words(FORMS.SOURCE_WORDS)]
      : [];
  }
  if (isGenerator) {
    if (is(last, "as")) return declared;
    if (!wantsOperand(before)) return words(FORMS.OPERATOR_WORDS);
    return [...words(["n"], "column"), ...words(["Random()"], "function"), ...declared, ...functions("Functions")];
  }
  const written = before.length - 1 - before.findLastIndex((part) => is(part, ","));
  if (path.length > 2 || written === 0) return [];
  return written === 1 ? TYPES : words(FORMS.COLUMN_WORDS);
}

export function inWindow(before: readonly Part[], input: Relation | undefined): Suggestion[] {
  const last = before.at(-1);
  if (!last) return forms(FORMS.WINDOW_FORMS);
  if (is(last, "partition")) return words(["By"]);
  if (is(last, "by", ",")) return columns(input ? [input] : []);
  if (is(last, "range", "rows", "slide", "session")) return words(is(last, "range") ? ["Unbounded"] : []);
  const part = before.findLast((each) => is(each, "range", "rows", "slide", "session"));
  if (!part) return words(["Rows", "Session"]);
  const countsRows = is(part, "rows") || (is(part, "slide") && before.some((each) => is(each, "rows")));
  const next = is(part, "rows") ? ["Slide", "Range"] : is(part, "range") ? ["Slide"] : [];
  return [...(countsRows || last.kind === "word" ? [] : UNITS), ...words(next)];
}

/** The names in `Pattern (…)`. */
export function variablesOf({ parts }: Group): string[] {
  const namesIn = (part: Part | undefined): string[] =>
    isGroup(part) ? part.parts.flatMap(namesIn) : is(part, "not", "permute") ? [] : [nameOf(part) ?? []].flat();
  const at = parts.findIndex((part) => is(part, "pattern"));
  return at < 0 ? [] : [...new Set(namesIn(parts.at(at + 1)))];
}

export function inPattern(
  before: readonly Part[],
  isOutermost: boolean,
  input: Relation | undefined,
  variables: Relation[],
): Suggestion[] {
  const last = before.at(-1);
  const isDefining = before.some((part) => is(part, "define"));
  if (is(last, "define") || (isDefining && is(last, ","))) return relations(variables);
  if (is(last, "as") && !isDefining) return [];
  if (isOutermost && !last) return words(FORMS.PATTERN_CLAUSES);
  if (!wantsOperand(before))
    return [
      ...(last?.kind === "number" ? UNITS : []),
      ...words([...(isOutermost ? FORMS.PATTERN_CLAUSES : []), ...FORMS.OPERATOR_WORDS]),
    ];
  const calls = functions("Row patterns", "Aggregates", "Functions");
  return [...relations(variables), ...columns(input ? [input] : []), ...calls, ...words(FORMS.OPERAND_WORDS)];
}
