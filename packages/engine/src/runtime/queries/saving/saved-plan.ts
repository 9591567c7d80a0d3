import type { SourceLocation } from "@millrace/shared";
import type { LogicalNode, Span } from "@millrace/shared/cql";
import type { Catalog } from "../planning/catalog.ts";
import { language } from "../planning/language.ts";
import type { SavedOperator } from "./saved-queries.ts";

/** What stands for a span in a stored node. */
export type Place = SourceLocation | null;

export function saveNode(node: LogicalNode, catalog: Catalog): LogicalNode {
  const alone = language().mapInputs(node, ({ columns }) => ({ columns }) as LogicalNode);
  return mapSpans(alone, (span: Span) => catalog.locate(span));
}

/** Each operator's node, with all that lies below it. */
export function restoreNodes(operators: readonly SavedOperator[], catalog: Catalog): LogicalNode[] {
  const nodes: LogicalNode[] = [];
  for (const { node, inputs, clocks } of operators) {
    const below = [...inputs, ...clocks].map((at) => nodes[at]);
    const located = mapSpans(node, (place: Place) => catalog.spanAt(place));
    nodes.push(language().mapInputs(located, ({ columns }) => withNamesOf(below.shift() as LogicalNode, columns)));
  }
  return nodes;
}

/** An operator that several read has one reader's names for its columns. */
export function withNamesOf(node: LogicalNode, named: readonly { readonly name: string }[]): LogicalNode {
  if (node.columns.every(({ name }, at) => name === named[at].name)) return node;
  return { ...node, columns: node.columns.map(({ type }, at) => ({ name: named[at].name, type })) };
}

/** A copy in which each `at` is replaced. */
export function mapSpans<Part>(part: Part, map: (at: never) => unknown): Part {
  if (typeof part !== "object" || part === null) return part;
  if (Array.isArray(part)) return part.map((member: unknown) => mapSpans(member, map)) as Part;
  const members = Object.entries(part).map(([name, member]) => [
    name,
    name === "at" ? map(member as never) : mapSpans<unknown>(member, map),
  ]);
  return Object.fromEntries(members) as Part;
}
