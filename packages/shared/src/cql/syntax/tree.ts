import type { JoinNode, Period, SetNode } from "../plan.ts";
import type { Parameter } from "../script.ts";
import type { Span, SqlShape } from "../types.ts";

/* The syntax tree: a text as it was written, before any name is looked up. */

export interface Name {
  readonly text: string;
  /** A quoted name matches only its exact spelling. */
  readonly isQuoted: boolean;
  readonly at: Span;
}

export interface SortSyntax {
  readonly value: Syntax;
  readonly descending: boolean;
  readonly nullsFirst: boolean | null;
}

export interface CallForm {
  readonly kind: "call";
  readonly name: Name;
  readonly distinct: boolean;
  /** `Count(*)`, or with a table `Count(A.*)`. */
  readonly star: { readonly table: Name | null } | null;
  readonly filter: Syntax | null;
  readonly over: { readonly partitionBy: readonly Syntax[]; readonly orderBy: readonly SortSyntax[] } | null;
  readonly semantics: "running" | "final" | null;
}

export type SyntaxForm =
  | { readonly kind: "name"; readonly table: Name | null; readonly name: Name }
  | { readonly kind: "number"; readonly digits: string }
  | { readonly kind: "parameter"; readonly parameter: Parameter }
  | { readonly kind: "constant"; readonly value: null | boolean | string }
  /** An operator, or a function with a syntax of its own, under the name that `resolveCall` knows. */
  | { readonly kind: "operator"; readonly name: string }
  | CallForm
  | { readonly kind: "and" | "or" | "row" }
  /** The arguments are the operand if there is one, each When and its Then, and the Else. */
  | { readonly kind: "case"; readonly hasOperand: boolean }
  | { readonly kind: "cast"; readonly shape: SqlShape }
  | { readonly kind: "scalar" | "exists"; readonly query: QuerySyntax }
  /** `x = Any (query)` and the like. In and All are written as this. */
  | { readonly kind: "any"; readonly comparison: string; readonly query: QuerySyntax };

/** An expression. */
export type Syntax = SyntaxForm & { readonly args: readonly Syntax[]; readonly at: Span };
export type SyntaxOf<Kind extends Syntax["kind"]> = Syntax & { readonly kind: Kind };

export interface WindowSyntax {
  readonly partitionBy: readonly Syntax[];
  readonly rows: { readonly count: number; readonly slide: number } | null;
  /** Infinity for Unbounded. */
  readonly rangeMs: number | null;
  readonly slide: Period | null;
  readonly gapMs: number | null;
  readonly at: Span;
}

export type TermSyntax = { readonly at: Span } & (
  | { readonly kind: "variable" | "absent"; readonly name: Name }
  | { readonly kind: "sequence" | "alternation" | "permute"; readonly terms: readonly TermSyntax[] }
  | {
      readonly kind: "repeat";
      readonly term: TermSyntax;
      readonly min: number;
      readonly max: number | null;
      readonly reluctant: boolean;
    }
);

export interface NamedSyntax {
  readonly name: Name;
  readonly value: Syntax;
}

export interface PatternSyntax {
  readonly partitionBy: readonly Syntax[];
  readonly orderBy: readonly SortSyntax[];
  readonly measures: readonly NamedSyntax[];
  readonly allRows: boolean;
  readonly afterMatch:
    { readonly to: "pastLastRow" | "nextRow" } | { readonly to: "first" | "last"; readonly name: Name };
  readonly term: TermSyntax;
  readonly withinMs: number | null;
  readonly subsets: readonly { readonly name: Name; readonly members: readonly Name[] }[];
  readonly definitions: readonly NamedSyntax[];
  readonly at: Span;
}

/** A name, with new names for its columns. */
export interface Heading {
  readonly name: Name;
  readonly columns: readonly Name[] | null;
}

export interface TableSyntax {
  readonly kind: "table";
  readonly source: QuerySyntax;
  readonly isLateral: boolean;
  readonly pattern: PatternSyntax | null;
  readonly window: WindowSyntax | null;
  readonly alias: Heading | null;
  readonly at: Span;
}

export interface JoinSyntax {
  readonly kind: "join";
  readonly type: JoinNode["type"];
  readonly left: FromSyntax;
  readonly right: FromSyntax;
  readonly on: Syntax | null;
  readonly using: readonly Name[] | "natural" | null;
  readonly at: Span;
}

export type FromSyntax = TableSyntax | JoinSyntax;

export type SelectItem =
  | { readonly kind: "star"; readonly table: Name | null; readonly at: Span }
  | { readonly kind: "value"; readonly value: Syntax; readonly alias: Name | null };

export type StreamOperator = "istream" | "dstream" | "rstream";

export interface SelectSyntax {
  readonly kind: "select";
  readonly operator: StreamOperator | null;
  readonly distinct: boolean;
  readonly items: readonly SelectItem[];
  readonly from: FromSyntax;
  readonly where: Syntax | null;
  readonly groupBy: readonly Syntax[] | null;
  readonly having: Syntax | null;
  readonly qualify: Syntax | null;
  /** Whether `Ts` is called anywhere inside, so that its streams must bring their timestamps into their windows. */
  readonly readsTime: boolean;
  readonly at: Span;
}

export interface LimitSyntax {
  readonly orderBy: readonly SortSyntax[];
  readonly offset: number;
  readonly limit: number | null;
  readonly withTies: boolean;
  readonly at: Span;
}

export interface ViewSyntax extends Heading {
  readonly query: QuerySyntax;
}

/** A query with the clauses that may stand before and after it. */
export interface ClausesSyntax {
  readonly kind: "clauses";
  readonly views: readonly ViewSyntax[];
  readonly body: QuerySyntax;
  readonly limit: LimitSyntax | null;
  readonly every: { readonly period: Period; readonly at: Span } | null;
  readonly at: Span;
}

export type QuerySyntax =
  | SelectSyntax
  | ClausesSyntax
  | ({ readonly at: Span } & (
      | { readonly kind: "named"; readonly name: Name }
      | { readonly kind: "stream"; readonly operator: StreamOperator; readonly query: QuerySyntax }
      | (Pick<SetNode, "kind" | "operator" | "all"> & { readonly left: QuerySyntax; readonly right: QuerySyntax })
    ));

export interface ColumnSyntax {
  readonly name: Name;
  readonly shape: SqlShape;
  readonly notNull: boolean;
  readonly renamedFrom?: Name;
}

export interface SourceSyntax {
  readonly kind: "source";
  readonly yields: "stream" | "relation";
  readonly name: Name;
  readonly renamedFrom?: Name;
  readonly columns: readonly ColumnSyntax[];
  /** Each Primary Key clause. */
  readonly keys: readonly (readonly Name[])[];
  readonly time: { readonly field: Name; readonly unitMs: number; readonly slackMs: number } | null;
  readonly generator: { readonly events: number; readonly values: readonly NamedSyntax[]; readonly at: Span } | null;
  readonly at: Span;
}

export type Statement =
  | SourceSyntax
  | { readonly kind: "view" | "query"; readonly view: ViewSyntax; readonly renamedFrom?: Name; readonly at: Span }
  | { readonly kind: "bare"; readonly query: QuerySyntax; readonly at: Span };
