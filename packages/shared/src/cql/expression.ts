import type { Span, SqlType } from "./types.ts";

/**
 * A typed expression over one row. Every conversion is an explicit `cast`, so a function's arguments have exactly the
 * kinds of its signature. NULL follows SQL's three-valued logic.
 */
export type Expression = { readonly type: SqlType; readonly at: Span } & (
  | { readonly kind: "column"; readonly index: number }
  /** The timestamp of a stream's element. A relation's rows have none, so it is projected before the window. */
  | { readonly kind: "time" }
  /** A bigint or decimal is its digits as text, and a timestamp its milliseconds. */
  | { readonly kind: "literal"; readonly value: null | boolean | number | string }
  /** An operator or scalar function, under the name that `resolveCall` gave it. */
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Expression[] }
  /** Evaluated from the left, as far as needed, so that an earlier operand can guard a later one. */
  | { readonly kind: "and" | "or"; readonly args: readonly Expression[] }
  | { readonly kind: "case"; readonly branches: readonly CaseBranch[]; readonly otherwise: Expression }
  | { readonly kind: "cast"; readonly arg: Expression }
);

export interface CaseBranch {
  readonly when: Expression;
  readonly then: Expression;
}

export type AggregateFunction =
  | "count"
  | "sum"
  | "avg"
  | "min"
  | "max"
  | "stddev_samp"
  | "stddev_pop"
  | "var_samp"
  | "var_pop"
  /** A scalar subquery's value: NULL for no row, and an error for several. Unlike the others it counts NULLs. */
  | "single";
