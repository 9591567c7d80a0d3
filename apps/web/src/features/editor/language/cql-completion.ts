import { sameName } from "@millrace/shared/cql/binding/names";
import * as FORMS from "./cql-forms.ts";
import { AFTER_FROM, Names, quoted, selectAt, type Relation, type Surroundings } from "./cql-names.ts";
import { inDeclaration, inPattern, inWindow, TYPES, variablesOf, wantsOperand } from "./cql-places.ts";
import { columns, forms, functions, relations, UNITS, words, type Suggestion } from "./cql-suggestions.ts";
import {
  is,
  isGroup,
  nameOf,
  partsBefore,
  pathTo,
  statementAt,
  tokensOf,
  type Group,
  type Part,
} from "./cql-tokens.ts";

export interface Completion {
  /** Where the word that is being typed starts and ends. */
  from: number;
  to: number;
  /** The most likely first. They are not yet narrowed to the word. */
  suggestions: Suggestion[];
}

const QUERY_STARTS = words(["Select", "With"]);

/** What can be written at an offset of a CQL text, however unfinished that is. */
export function completeCql(text: string, offset: number, surroundings: Surroundings): Completion {
  const tokens = tokensOf(text);
  const touched = tokens.find(({ from, to }) => from < offset && offset <= to);
  const typed = touched && touched.kind !== "symbol" ? touched : undefined;
  const span = { from: typed?.from ?? offset, to: typed?.to ?? offset };
  if (typed?.kind === "parameter")
    return {
      ...span,
      suggestions: words(
        surroundings.parameters.map((name) => `:${name}`),
        "parameter",
      ),
    };
  if (typed && typed.kind !== "word" && typed.kind !== "quoted") return { ...span, suggestions: [] };
  const others = tokens.filter((token) => token !== typed);
  const path = pathTo(statementAt(others, span.from), span.from);
  return { ...span, suggestions: suggest(path, span.from, new Names(text, path, span.from, surroundings)) };
}

function suggest(path: Group[], offset: number, names: Names): Suggestion[] {
  const [statement] = path;
  const group = path[path.length - 1];
  const before = partsBefore(group, offset);
  const last = before.at(-1);
  /** The part before the bracket that opens a group of the path. */
  const leadOf = (depth: number): Part | undefined =>
    path[depth - 1] && partsBefore(path[depth - 1], path[depth].from).at(-1);
  const lead = leadOf(path.length - 1);
  const pattern = path.find((_, depth) => is(leadOf(depth), "match_recognize"));
  const items = names.fromItems.flat();
  // The source that a window or pattern stands after.
  const input = names.fromItems
    .find((level) => level.length > 0)
    ?.findLast(({ from }) => from < (pattern ?? group).from);
  const variables =
    pattern && input ? variablesOf(pattern).map((name): Relation => ({ ...input, name, kind: "alias" })) : [];

  if (is(last, "::") || (is(last, "as") && is(lead, "cast"))) return TYPES;
  if (is(last, ".")) {
    const qualifier = nameOf(before.at(-2)) ?? "";
    const found = [...variables, ...items, ...names.relations].find(({ name }) => sameName(name, qualifier));
    return columns(found ? [found] : []);
  }
  if (group === statement && !last) return [...forms(FORMS.STATEMENT_FORMS), ...QUERY_STARTS];
  if (is(statement.parts[0], "create")) {
    if (group === statement && before.length === 1) return words(["STREAM", "TABLE", "VIEW", "QUERY"]);
    if (is(statement.parts[1], "stream", "table")) return inDeclaration(path, before, is(path[1] && leadOf(1), "as"));
  }
  if (group.kind === "[") return inWindow(before, input);
  if (pattern) return inPattern(before, group === pattern, input, variables);

  return inQuery(group, group === statement ? undefined : (lead ?? group), offset, names);
}

/** `lead` stands before the group's bracket, and is undefined for a statement. A bracket with nothing before it leads itself. */
function inQuery(group: Group, lead: Part | undefined, offset: number, names: Names): Suggestion[] {
  const before = partsBefore(group, offset);
  const last = before.at(-1);
  const items = names.fromItems.flat();
  const select = selectAt(group, offset).filter(({ to }) => to <= offset);
  const isQuery = select.some((part) => is(part, "select"));
  if (!isQuery && (!lead || is(lead, "as", "from", "join", "lateral", "exists"))) {
    if (!last || is(last, "as", "union", "all", "except", "intersect") || isGroup(last)) return QUERY_STARTS;
    return words(["As"]);
  }
  const clause = isQuery
    ? select.findLast(
        (part, at) => is(part, "select", "from", "join", "on", ...AFTER_FROM) && !is(select[at - 1], "distinct"),
      )
    : undefined;
  if (is(last, "group", "order", "partition")) return words(["By"]);
  if (is(last, "as", "limit", "offset", "every")) return [];
  if (is(clause, "from", "join") || (is(clause, "on") && is(last, ","))) {
    if (is(last, "from", "join", ",")) return relations(names.relations);
    const windows = FORMS.WINDOW_FORMS.map((form) => ({ ...form, label: `[${form.label}]`, body: `[${form.body}]` }));
    const hasWindow = select
      .slice(select.findLastIndex((part) => is(part, "from", "join", ",")))
      .some(({ kind }) => kind === "[");
    return [
      ...forms(hasWindow ? [] : [...windows, FORMS.PATTERN_FORM]),
      ...words([...FORMS.JOIN_WORDS, ...FORMS.CLAUSES]),
    ];
  }
  if (!wantsOperand(before)) {
    const next = is(clause, "select") ? ["From"] : isQuery ? FORMS.CLAUSES : [];
    const joins = is(clause, "on") ? FORMS.JOIN_WORDS.filter((word) => word.endsWith("Join")) : [];
    return [...words([...next, ...FORMS.OPERATOR_WORDS, ...joins]), ...(last?.kind === "number" ? UNITS : [])];
  }
  return [
    // Until there is a From, any column may be meant.
    ...(items.length > 0 ? names.fromItems.flatMap((level) => columns(level)) : columns(names.relations, false)),
    ...(is(clause, "group", "having", "qualify", "order") ? aliasesOf(select) : []),
    ...relations(items),
    ...forms(is(last, "select") ? FORMS.RESULT_FORMS : []),
    ...(is(clause, "where", "on", "group") ? functions("Functions") : functions("Aggregates", "Functions", "Ranks")),
    ...words([
      ...FORMS.OPERAND_WORDS,
      ...(last ? [] : is(lead, "over") ? ["Partition By", "Order By"] : is(lead, "filter") ? ["Where"] : ["Select"]),
    ]),
  ];
}

/** The names that a Select gives its items with As. */
function aliasesOf(select: readonly Part[]): Suggestion[] {
  const items = select.slice(
    0,
    select.findIndex((part) => is(part, "from")),
  );
  const parts = items.flatMap((part, at) =>
    isGroup(part) && is(items[at - 1], "istream", "dstream", "rstream") ? part.parts : part,
  );
  const names = parts.flatMap((part, at) => (is(parts[at - 1], "as") && nameOf(part)) || []);
  return names.map((name) => ({ kind: "column", label: name, insert: quoted(name), detail: "alias" }));
}
