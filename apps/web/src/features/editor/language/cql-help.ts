import { sqlTypeName } from "@millrace/shared/cql";
import { sameName } from "@millrace/shared/cql/binding/names";
import { cqlFunction, type CqlFunction } from "./cql-functions.ts";
import { columnList, Names, quoted, type Surroundings } from "./cql-names.ts";
import { is, isGroup, nameOf, partsBefore, pathTo, statementAt, tokensOf } from "./cql-tokens.ts";

export interface Hover {
  from: number;
  to: number;
  code: string;
  /** Markdown. It is never a user's text. */
  description: string;
}

/** What the name at an offset stands for. */
export function hoverInCql(text: string, offset: number, surroundings: Surroundings): Hover | null {
  const tokens = tokensOf(text);
  const at = tokens.findIndex(({ from, to }) => from <= offset && offset < to);
  const name = nameOf(tokens[at]);
  if (name === null) return null;
  const { from, to } = tokens[at];
  const called = is(tokens[at + 1], "(") ? cqlFunction(name) : undefined;
  if (called) {
    const description = called.types ? `${called.description}\n\n\`${called.types}\`` : called.description;
    return { from, to, code: called.signature, description };
  }

  const names = new Names(text, pathTo(statementAt(tokens, from), from), from, surroundings);
  const items = names.fromItems.flat();
  const qualifier = is(tokens[at - 1], ".") ? nameOf(tokens[at - 2]) : null;
  const isSource = is(tokens[at - 1], "from", "join") || is(tokens[at + 1], ".");
  for (const owner of isSource ? [] : items.filter((item) => qualifier === null || sameName(item.name, qualifier))) {
    const column = owner.columns.find((each) => sameName(each.name, name));
    if (!column) continue;
    const code = `${quoted(column.name)} ${sqlTypeName(column.type)}${column.type.nullable ? "" : " NOT NULL"}`;
    return { from, to, code, description: "A column." };
  }
  const relation = items.find((item) => sameName(item.name, name)) ?? names.relation(name);
  if (!relation) return null;
  const description = relation.kind === "alias" ? "An alias." : `A ${relation.kind}.`;
  return { from, to, code: `${quoted(relation.name)} (${columnList(relation)})`, description };
}

export interface Call {
  called: CqlFunction;
  /** Where each parameter starts and ends in the signature. */
  parameters: [number, number][];
  active: number;
}

/** The innermost call that an offset is in. */
export function callInCql(text: string, offset: number): Call | null {
  const path = pathTo(statementAt(tokensOf(text), offset), offset);
  for (let depth = path.length - 1; depth > 0; depth--) {
    const lead = partsBefore(path[depth - 1], path[depth].from).at(-1);
    const called = path[depth].kind === "(" && !isGroup(lead) && cqlFunction(nameOf(lead) ?? "");
    if (!called) continue;
    const parameters = [...called.signature.matchAll(/(?<=\(|, )[^,[\]()]*[^,[\]() ]/g)].map(
      ({ 0: written, index }): [number, number] => [index, index + written.length],
    );
    const commas = partsBefore(path[depth], offset).filter((part) => is(part, ",")).length;
    return { called, parameters, active: Math.min(commas, Math.max(0, parameters.length - 1)) };
  }
  return null;
}
