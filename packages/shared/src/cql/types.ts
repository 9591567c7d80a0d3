/** A stretch of a query's text, as offsets in UTF-16 units. `to` is just past its end. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** The engine's column kinds that SQL knows. INT is exact to 2^53, `float` is DOUBLE, and `json` is only passed along. */
export type SqlShape =
  | { readonly kind: "int" | "bigint" | "float" | "bool" | "text" | "timestamp" | "json" }
  | { readonly kind: "decimal"; readonly precision: number; readonly scale: number };

export type SqlType = SqlShape & { readonly nullable: boolean };

export interface PlanColumn {
  readonly name: string;
  readonly type: SqlType;
}

/** A fault in a query's text, or a warning about it. */
export interface CqlDiagnostic {
  readonly message: string;
  /** What to write instead, as a sentence. */
  readonly suggestion: string | null;
  readonly at: Span;
}
