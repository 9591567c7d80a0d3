import type { Queryable } from "@millrace/shared";
import { compileScript, sqlTypeName, type NamedQuery, type PlanColumn, type Scope } from "@millrace/shared/cql";
import { sameName } from "@millrace/shared/cql/binding/names";
import { CLAUSE_WORDS, RESERVED_WORDS } from "@millrace/shared/cql/syntax/keywords";
import { is, isGroup, nameOf, partsBefore, type Group, type Part } from "./cql-tokens.ts";

/** What a text can use without declaring it. */
export interface Surroundings {
  readable: readonly Queryable[];
  parameters: readonly string[];
}

export interface Relation {
  name: string;
  kind: "stream" | "table" | "view" | "alias";
  columns: readonly PlanColumn[];
}

/** One source of a From, under the name by which its columns are reached. */
export interface FromItem extends Relation {
  from: number;
}

const NO_ALIAS = [...RESERVED_WORDS, ...CLAUSE_WORDS].map((word) => word.toLowerCase());
const SET_OPERATORS = ["union", "except", "intersect"];
export const AFTER_FROM = ["where", "group", "having", "qualify", "order", "limit", "offset", "fetch", "every"];

/** A name as it must be written. */
export function quoted(name: string): string {
  const isPlain = /^[a-z_]\w*$/i.test(name) && !RESERVED_WORDS.some((word) => sameName(word, name));
  return isPlain ? name : `"${name.replaceAll('"', '""')}"`;
}

export function columnList({ columns }: Relation): string {
  return columns.map(({ name, type }) => `${quoted(name)} ${sqlTypeName(type)}`).join(", ");
}

/** The Select that an offset is in, of those that a set operator joins. */
export function selectAt({ parts }: Group, offset: number): Part[] {
  const start = parts.findLastIndex((part) => is(part, ...SET_OPERATORS) && part.to <= offset) + 1;
  const end = parts.findIndex((part, at) => at >= start && is(part, ...SET_OPERATORS));
  return parts.slice(start, end < 0 ? undefined : end);
}

/** The names that can be used at one place in a text. The compiler itself works out the columns of views and subqueries. */
export class Names {
  readonly relations: Relation[];
  /** Of each enclosing query, the innermost first. */
  readonly fromItems: FromItem[][];
  private readonly scope: Scope & { views: NamedQuery[] };

  constructor(
    private readonly text: string,
    path: readonly Group[],
    private readonly offset: number,
    { readable, parameters }: Surroundings,
  ) {
    const type = { kind: "int", nullable: false } as const;
    const outer = { sources: readable, views: [], parameters: parameters.map((name) => ({ name, type, value: 1 })) };
    const earlier = compileScript(text.slice(0, path[0].from), outer);
    this.scope = { ...outer, sources: [...readable, ...earlier.sources], views: [...earlier.views] };
    for (const group of path) this.addCommonTables(partsBefore(group, offset));
    this.relations = [
      ...this.scope.sources.map((source): Relation => {
        const kind = "isView" in source && source.isView ? "view" : source.yields === "stream" ? "stream" : "table";
        return { name: source.name, kind, columns: source.columns };
      }),
      ...this.scope.views.map(({ name, plan }): Relation => ({ name, kind: "view", columns: plan.columns })),
    ];
    this.fromItems = path.map((group) => this.itemsOfSelect(selectAt(group, offset))).reverse();
  }

  relation(name: string): Relation | undefined {
    return this.relations.findLast((each) => sameName(each.name, name));
  }

  /** `With a As (…), b (x) As (…)`, as far as they are complete. */
  private addCommonTables(parts: readonly Part[]): void {
    let start = parts.findIndex((part) => is(part, "with")) + 1;
    for (let at = start; start > 0 && at < parts.length && !is(parts[at], "select"); at++) {
      if (is(parts[at], ",")) start = at + 1;
      else if (isGroup(parts[at]) && is(parts[at - 1], "as"))
        this.scope.views.push(
          ...compileScript(`Create View ${this.textOf(parts.slice(start, at + 1))}`, this.scope).views,
        );
    }
  }

  private itemsOfSelect(parts: readonly Part[]): FromItem[] {
    const start = parts.findIndex((part, at) => is(part, "from") && !is(parts[at - 1], "distinct"));
    if (start < 0 || !parts.some((part) => is(part, "select"))) return [];
    const end = parts.findIndex((part, at) => at > start && is(part, ...AFTER_FROM));
    return this.itemsOf(parts.slice(start + 1, end < 0 ? undefined : end));
  }

  private itemsOf(parts: readonly Part[]): FromItem[] {
    const lists: Part[][] = [[]];
    for (const part of parts) {
      if (is(part, ",", "join")) lists.push([]);
      else if (!is(part, "lateral")) lists[lists.length - 1].push(part);
    }
    return lists.flatMap((list) => (list.length > 0 ? this.itemOf(list) : []));
  }

  private itemOf(list: readonly Part[]): FromItem[] {
    const [first] = list;
    if (
      isGroup(first) &&
      first.parts.some((part) => is(part, "join")) &&
      !first.parts.some((part) => is(part, "select"))
    )
      return this.itemsOf(first.parts);
    const end = list.findIndex((part, at) => at > 0 && is(part, ...NO_ALIAS) && !is(part, "as", "match_recognize"));
    let own = list.slice(0, end < 0 ? undefined : end);
    // Within a pattern, the columns are still those of its input.
    const pattern = own.findIndex((part) => is(part, "match_recognize"));
    const clauses = own.at(pattern + 1);
    if (pattern > 0 && clauses && clauses.from < this.offset && this.offset < clauses.to) own = own.slice(0, pattern);
    const alias = own.slice(1).findLast((part) => nameOf(part) !== null && !is(part, ...NO_ALIAS));
    const named = this.relation(nameOf(first) ?? "");
    const withoutWindows = own.filter(({ kind }) => kind !== "[").map((part) => this.textOf([part]));
    const compiled = compileScript(`Select * From ${withoutWindows.join(" ")}`, this.scope).queries.at(0);
    const columns = compiled?.plan.columns ?? named?.columns ?? [];
    const name = nameOf(alias) ?? named?.name ?? "";
    return [{ name, kind: alias ? "alias" : (named?.kind ?? "alias"), columns, from: first.from }];
  }

  private textOf(parts: readonly Part[]): string {
    return this.text.slice(parts[0].from, parts[parts.length - 1].to);
  }
}
