import { sqlTypeName } from "@millrace/shared/cql";
import { sameName } from "@millrace/shared/cql/binding/names";
import { UNITS_MS } from "@millrace/shared/cql/syntax/keywords";
import { CQL_FUNCTIONS, type CqlFunction } from "./cql-functions.ts";
import { columnList, quoted, type Relation } from "./cql-names.ts";
import type { Snippet } from "./snippet.ts";

export interface Suggestion {
  kind: "column" | "relation" | "function" | "keyword" | "type" | "form" | "parameter";
  label: string;
  /** For a function or a form, a snippet's body. */
  insert: string;
  detail?: string;
  /** Markdown. It is never a user's text. */
  description?: string;
}

export function words(list: readonly string[], kind: Suggestion["kind"] = "keyword"): Suggestion[] {
  return list.map((label) => ({ kind, label, insert: label }));
}

export const UNITS = words(Object.keys(UNITS_MS).flatMap((unit) => [unit, `${unit}s`]));

export function forms(snippets: readonly Snippet[]): Suggestion[] {
  return snippets.map(({ label, body, description }) => ({ kind: "form", label, insert: body, description }));
}

export function relations(list: readonly Relation[]): Suggestion[] {
  return list
    .filter(({ name }) => name !== "")
    .map((each) => ({
      kind: "relation",
      label: each.name,
      insert: quoted(each.name),
      detail: `${each.kind} (${columnList(each)})`,
    }));
}

/** A name that several of them have is offered with each one's qualifier. */
export function columns(list: readonly Relation[], qualifiesRepeats = true): Suggestion[] {
  const has = (relation: Relation, name: string): boolean => relation.columns.some((each) => sameName(each.name, name));
  return list.flatMap((relation) =>
    relation.columns.map(({ name, type }): Suggestion => {
      const isRepeated =
        qualifiesRepeats && relation.name !== "" && list.some((other) => other !== relation && has(other, name));
      return {
        kind: "column",
        label: isRepeated ? `${relation.name}.${name}` : name,
        insert: isRepeated ? `${quoted(relation.name)}.${quoted(name)}` : quoted(name),
        detail: `${sqlTypeName(type)}${relation.name && `, of ${relation.name}`}`,
      };
    }),
  );
}

function callOf({ name, signature, group }: CqlFunction): string {
  if (group === "Ranks") return `${name}() Over (Order By $0)`;
  return signature.endsWith("()") ? signature : `${name}($0)`;
}

export function functions(...groups: CqlFunction["group"][]): Suggestion[] {
  return CQL_FUNCTIONS.filter(({ group }) => groups.includes(group)).map((each) => ({
    kind: "function",
    label: each.name,
    insert: callOf(each),
    detail: each.signature,
    description: each.description,
  }));
}
