import type { SqlShape } from "../types.ts";
import { typeName } from "./sql-text.ts";

/** An expression in Flink SQL. */
export interface Term {
  readonly sql: string;
  /** Whether it needs parentheses as an operand. */
  readonly isInfix: boolean;
  /** Flink may give it a smaller type than the plan does, such as a 32-bit INT. */
  readonly isNarrow?: boolean;
  /**
   * The condition under which Millrace would fail on the row and leave it out. Flink would fail the whole job, so `sql`
   * gives NULL there, and a WHERE leaves the row out.
   */
  readonly fails: string | null;
}

export function whole(sql: string): Term {
  return { sql, isInfix: false, fails: null };
}

export function infix(sql: string): Term {
  return { sql, isInfix: true, fails: null };
}

export function operand({ sql, isInfix }: Term): string {
  return isInfix ? `(${sql})` : sql;
}

export function cast(sql: string, type: SqlShape): Term {
  return whole(`CAST(${sql} AS ${typeName(type)})`);
}

export function widened(term: Term, type: SqlShape): Term {
  return term.isNarrow ? { ...cast(term.sql, type), fails: term.fails } : term;
}

export function anyOf(conditions: readonly (string | null)[]): string | null {
  return [...new Set(conditions.filter((condition) => condition !== null))].join(" OR ") || null;
}
