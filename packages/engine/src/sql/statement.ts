import type { DuckDBConnection } from "@duckdb/node-api";
import { UsageError } from "../errors.ts";

/** All that make rows from their arguments alone. Others read files, change settings or run further SQL. */
const TABLE_FUNCTIONS = ["generate_series", "json_each", "json_tree", "range", "repeat", "unnest"];
const WRITING_NODE = /^(INSERT|UPDATE|DELETE|MERGE|COPY)\w*_NODE$|^STATEMENT_NODE$/;
const READ_ONLY = "Ad hoc SQL is read-only: it takes a SELECT, DESCRIBE, SUMMARIZE or SHOW TABLES";

/** A node of the tree that DuckDB's `json_serialize_sql` gives. */
export interface SyntaxNode {
  readonly [member: string]: unknown;
  readonly type?: unknown;
}

interface Parsed {
  readonly error: boolean;
  readonly error_type?: string;
  readonly error_message?: string;
  readonly position?: string;
  readonly statements?: SyntaxNode[];
}

export interface Statement {
  /** Every node of its tree. */
  readonly nodes: readonly SyntaxNode[];
  /** What it reads from, with the place in the text. A `local` name is defined by a WITH somewhere in it. */
  readonly references: readonly { readonly name: string; readonly place: string; readonly isLocal: boolean }[];
  readonly listsTables: boolean;
}

/** Parses a query without running any of it, and refuses all but one statement that only reads. */
export async function inspectStatement(connection: DuckDBConnection, sql: string): Promise<Statement> {
  // DuckDB would stop reading there.
  if (sql.includes("\0")) throw new UsageError("The query holds a NUL character");
  const reader = await connection.runAndReadAll("SELECT json_serialize_sql($1::VARCHAR, skip_null := true)", [sql]);
  const parsed = JSON.parse(reader.value(0, 0) as string) as Parsed;
  if (parsed.error_type === "not implemented")
    throw new UsageError(/\bpivot\b/i.test(sql) ? `${READ_ONLY}. A PIVOT must list its values with IN` : READ_ONLY);
  if (parsed.error)
    throw new UsageError(`Can't read the query${placeIn(sql, parsed.position)}: ${parsed.error_message}`);
  const { statements = [] } = parsed;
  if (statements.length === 0) throw new UsageError("The query is empty");
  if (statements.length > 1) throw new UsageError(`A query is one statement, and this has ${statements.length}`);

  const nodes = nodesOf(statements[0]);
  for (const node of nodes) check(node, sql);
  const locals = nodes
    .flatMap(({ cte_map }) => (cte_map as { map?: { key: string }[] } | undefined)?.map ?? [])
    .map(({ key }) => key.toLowerCase());
  const references = nodes
    .filter(({ type }) => type === "BASE_TABLE")
    .map((node) => {
      const name = node.table_name as string;
      return { name, place: placeIn(sql, node.query_location), isLocal: locals.includes(name.toLowerCase()) };
    });
  return { nodes, references, listsTables: nodes.some(({ type, query }) => type === "SHOW_REF" && !query) };
}

function check(node: SyntaxNode, sql: string): void {
  if (typeof node.type === "string" && WRITING_NODE.test(node.type)) throw new UsageError(READ_ONLY);
  if (node.type !== "TABLE_FUNCTION") return;
  const name = String((node.function as SyntaxNode).function_name);
  if (TABLE_FUNCTIONS.includes(name.toLowerCase())) return;
  throw new UsageError(
    `Ad hoc SQL reads only tables and archives, so it has no ${name}()${placeIn(sql, node.query_location)}. ` +
      `Its table functions are ${TABLE_FUNCTIONS.join(", ")}`,
  );
}

function nodesOf(root: SyntaxNode): SyntaxNode[] {
  const nodes = [root];
  for (const node of nodes)
    for (const member of Object.values(node))
      if (typeof member === "object" && member) nodes.push(member as SyntaxNode);
  return nodes;
}

/** DuckDB counts bytes, and gives a huge number for no place. */
function placeIn(sql: string, offset: unknown): string {
  const bytes = Buffer.from(sql);
  if (!(Number(offset) <= bytes.length)) return "";
  const lines = bytes.toString("utf8", 0, Number(offset)).split("\n");
  return ` at line ${lines.length}, column ${(lines.at(-1) as string).length + 1}`;
}
