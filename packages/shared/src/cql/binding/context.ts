import type { Expression } from "../expression.ts";
import type { LogicalNode } from "../plan.ts";
import type { Name, QuerySyntax } from "../syntax/tree.ts";
import type { Named } from "./catalog.ts";
import type { Reference } from "./fields.ts";

/** What surrounds a query. */
export interface Context {
  /** How many Selects enclose it whose columns it may read. */
  readonly level: number;
  find(name: Name): Named;
  /** A column of an enclosing Select, as a parameter. */
  outer(reference: Reference): Expression | null;
  /** A stream, or a relation that no report ends yet. */
  bindQuery(query: QuerySyntax, context: Context): LogicalNode;
}
