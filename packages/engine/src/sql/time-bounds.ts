import type { Statement, SyntaxNode } from "./statement.ts";

export interface TimeBounds {
  fromTs?: number;
  /** Exclusive. */
  toTs?: number;
}

/** Only what JavaScript and DuckDB are sure to read alike. */
const PLAIN_TIME = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?)Z?)?$/;
const SIDES: Record<string, readonly ("from" | "to")[] | undefined> = {
  COMPARE_GREATERTHAN: ["from"],
  COMPARE_GREATERTHANOREQUALTO: ["from"],
  COMPARE_LESSTHAN: ["to"],
  COMPARE_LESSTHANOREQUALTO: ["to"],
  COMPARE_EQUAL: ["from", "to"],
};

/**
 * The times outside which a statement can't see an archive's rows, so that files there needn't even be opened. It knows
 * only literals in the WHERE of a SELECT from the archive alone. DuckDB skips by other filters, after reading footers.
 */
export function timeBoundsOf({ nodes, references }: Statement, table: string, timeColumn: string): TimeBounds {
  const own = references.filter(({ name }) => isSame(name, table));
  const select = nodes.find(({ type, from_table }) => {
    const from = from_table as SyntaxNode | undefined;
    return type === "SELECT_NODE" && from?.type === "BASE_TABLE" && isSame(from.table_name, table);
  });
  if (own.length !== 1 || own[0].isLocal || !select) return {};
  const from = select.from_table as SyntaxNode;
  if (select.sample || from.sample || (from.column_name_alias as unknown[] | undefined)?.length) return {};

  const bounds: TimeBounds = {};
  const bound = (column: unknown, side: "from" | "to", value: unknown): void => {
    const names = (column as SyntaxNode).column_names as string[] | undefined;
    const ts = timeOf(value as SyntaxNode);
    if (names?.length !== 1 || !isSame(names[0], timeColumn) || Number.isNaN(ts)) return;
    if (side === "from") bounds.fromTs = Math.max(bounds.fromTs ?? ts, ts);
    else bounds.toTs = Math.min(bounds.toTs ?? Infinity, ts + 1);
  };
  const conditions = select.where_clause ? [select.where_clause as SyntaxNode] : [];
  for (const each of conditions) {
    if (each.type === "CONJUNCTION_AND") conditions.push(...(each.children as SyntaxNode[]));
    for (const side of SIDES[each.type as string] ?? []) bound(each.left, side, each.right);
    if (each.type !== "COMPARE_BETWEEN") continue;
    bound(each.input, "from", each.lower);
    bound(each.input, "to", each.upper);
  }
  return bounds;
}

function timeOf(node: SyntaxNode): number {
  const { kind, text = "" } = (node.literal ?? {}) as { kind?: string; text?: string };
  const [, day, time = "00:00"] = (kind === "STRING" && PLAIN_TIME.exec(text)) || [];
  return day ? Date.parse(`${day}T${time}Z`) : NaN;
}

function isSame(a: unknown, b: string): boolean {
  return typeof a === "string" && a.toLowerCase() === b.toLowerCase();
}
