import type { Expression } from "./expression.ts";
import type { LogicalNode } from "./plan.ts";
import type { CqlDiagnostic, PlanColumn, Span, SqlType } from "./types.ts";

/** A stream or table that queries can read. */
export interface Source {
  readonly name: string;
  readonly yields: "stream" | "relation";
  readonly columns: readonly PlanColumn[];
  /** A table's primary key, as indexes into its columns; empty if it has none. */
  readonly key: readonly number[];
  /** A table that is filled before the streams start, and never changes. */
  readonly isFixed?: boolean;
  readonly time?: TimeClause | null;
}

/** The `TIMESTAMP BY` clause. The field is one of the columns only if they name it too. */
export interface TimeClause {
  readonly field: string;
  /** What a number in the input is multiplied by: 1000 for `IN Seconds`. */
  readonly unitMs: number;
  readonly slackMs: number;
}

/**
 * The `GENERATE` clause. Its expressions are over a row whose column 0 is `n` (INT, from 0) and whose columns 1 to
 * `draws` are DOUBLE uniforms in [0, 1), one for each `Random()` written.
 */
export interface SourceGenerator {
  readonly events: number;
  readonly draws: number;
  /** One for each column, in their order and of their types; then the time field (INT or TIMESTAMP) if it is no column. */
  readonly values: readonly { readonly name: string; readonly expression: Expression }[];
}

export interface DeclaredSource extends Source {
  readonly time: TimeClause | null;
  readonly generator: SourceGenerator | null;
  /** The `Renamed From` clauses, where there are any: its own, and each column's. */
  readonly renamedFrom?: string;
  readonly formerColumns?: readonly (string | null)[];
  readonly at: Span;
}

export interface NamedQuery {
  readonly name: string;
  readonly renamedFrom?: string;
  readonly plan: LogicalNode;
  readonly at: Span;
}

/** What `:name` stands for in a text. The value is as in a literal expression. */
export interface Parameter {
  readonly name: string;
  readonly type: SqlType;
  readonly value: null | boolean | number | string;
}

/** What is in scope before a text's own declarations: a TypeScript job's streams and tables, or a running job's. */
export interface Scope {
  readonly sources: readonly Source[];
  /** Views and queries, as bound and not yet optimized. A view hides a source of the same name. */
  readonly views: readonly NamedQuery[];
  readonly parameters?: readonly Parameter[];
}

/** A CQL text with its names resolved and its types checked. With any error, only `errors` is complete. */
export interface Script {
  readonly sources: readonly DeclaredSource[];
  /** What the text adds to a later `Scope`. */
  readonly views: readonly NamedQuery[];
  /** Not yet optimized, with views written out. */
  readonly queries: readonly NamedQuery[];
  readonly errors: readonly CqlDiagnostic[];
}
