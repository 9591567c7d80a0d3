import type { CqlDiagnostic, Span } from "./types.ts";

/** A fault in a query's text. */
export class CqlError extends Error {
  override readonly name = "CqlError";
  readonly diagnostic: CqlDiagnostic;

  constructor(message: string, at: Span, suggestion: string | null = null) {
    super(message);
    this.diagnostic = { message, suggestion, at };
  }
}
