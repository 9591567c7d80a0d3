import type { GraphFocus, PartRequest } from "@millrace/shared";

export const DEFAULT_COUNT = 5;
export const MAX_COUNT = 250;

/** Which part of the graph is shown, and which of its vertices is selected. The URL holds all of it. */
export interface PartView extends PartRequest {
  selected: number | null;
}

const NAMES = ["show", "table", "key", "transaction", "from", "count", "whole", "expand", "vertex"];

export function readWholeNumber(text: string | null): number | null {
  return text !== null && /^\d{1,15}$/.test(text) ? Number(text) : null;
}

function readFocus(query: URLSearchParams): GraphFocus {
  const [table, key, transaction] = [query.get("table"), query.get("key"), readWholeNumber(query.get("transaction"))];
  if (transaction !== null) return { kind: "around", transaction };
  if (table !== null && key !== null && isJson(key)) return { kind: "key", table, key };
  return { kind: query.get("show") === "events" ? "events" : "path" };
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export function readView(query: URLSearchParams): PartView {
  return {
    focus: readFocus(query),
    from: Math.max(0, (readWholeNumber(query.get("from")) ?? 1) - 1),
    count: Math.min(readWholeNumber(query.get("count")) || DEFAULT_COUNT, MAX_COUNT),
    whole: query.has("whole"),
    expanded: (query.get("expand") ?? "").split(".", MAX_COUNT).flatMap((id) => readWholeNumber(id) ?? []),
    selected: readWholeNumber(query.get("vertex")),
  };
}

/** Leaves out what is as by default, and keeps what the query says of other things. */
export function writeView(query: URLSearchParams, view: PartView): URLSearchParams {
  const { focus, from, count, whole, expanded, selected } = view;
  const written = Object.entries({
    ...(focus.kind === "events" && { show: "events" }),
    ...(focus.kind === "key" && { table: focus.table, key: focus.key }),
    ...(focus.kind === "around" && { transaction: focus.transaction }),
    ...(from > 0 && { from: from + 1 }),
    ...(count !== DEFAULT_COUNT && { count }),
    ...(whole && { whole: 1 }),
    ...(expanded.length > 0 && { expand: expanded.join(".") }),
    ...(selected !== null && { vertex: selected }),
  });
  const others = [...query].filter(([name]) => !NAMES.includes(name));
  return new URLSearchParams([...others, ...written.map(([name, value]) => [name, String(value)])]);
}
