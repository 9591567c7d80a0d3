import type { AggregateFunction, Expression } from "./expression.ts";
import type { Span, SqlType } from "./types.ts";

/** Variables are indexes into `RowPattern.variables`. */
export type PatternTerm = { readonly at: Span } & (
  | { readonly kind: "variable"; readonly variable: number }
  /** `Not X`, last in a pattern that has Within: no row that satisfies X follows before the time is up. */
  | { readonly kind: "absent"; readonly variable: number }
  | { readonly kind: "sequence" | "alternation"; readonly terms: readonly PatternTerm[] }
  | {
      readonly kind: "repeat";
      readonly term: PatternTerm;
      readonly min: number;
      readonly max: number | null;
      readonly reluctant: boolean;
    }
);

/**
 * A value drawn from the match so far. `variables` picks the rows: null for all of the match, several for a Subset.
 * `value` and `filter` are over one input row. With `final`, in All Rows Per Match, it is drawn from the whole match.
 */
export type MatchValue = { readonly type: SqlType; readonly at: Span } & (
  | {
      readonly kind: "row";
      readonly variables: readonly number[] | null;
      /** `A.x` is Last(A.x). First(A.x, 2) skips two of the picked rows, and Prev then steps back in the partition. */
      readonly from: "first" | "last";
      readonly skip: number;
      readonly back: number;
      readonly value: Expression;
      readonly final: boolean;
    }
  | {
      readonly kind: "aggregate";
      readonly variables: readonly number[] | null;
      readonly function: Exclude<AggregateFunction, "single">;
      readonly value: Expression | null;
      readonly distinct: boolean;
      readonly filter: Expression | null;
      readonly final: boolean;
    }
  | { readonly kind: "classifier" | "matchNumber" }
);

export type AfterMatch =
  { readonly to: "pastLastRow" | "nextRow" } | { readonly to: "first" | "last"; readonly variables: readonly number[] };

/**
 * Definitions and measures are expressions whose columns are `values`. The result has the partition's columns, then the
 * measures, then with All Rows Per Match the input's other columns.
 */
export interface RowPattern {
  readonly partitionBy: readonly number[];
  /** A variable with no definition matches any row. */
  readonly variables: readonly { readonly name: string; readonly definition: Expression | null }[];
  readonly term: PatternTerm;
  readonly values: readonly MatchValue[];
  readonly measures: readonly Expression[];
  readonly allRows: boolean;
  readonly afterMatch: AfterMatch;
  /** The most by which a match's last timestamp may exceed its first. */
  readonly withinMs: number | null;
}
