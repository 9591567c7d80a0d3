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

export function messageWithSuggestion({ message, suggestion }: CqlDiagnostic): string {
  return suggestion === null ? message : `${message}${/[.?]$/.test(message) ? "" : "."} ${suggestion}`;
}

/** For those who write a window as another dialect does. */
export const WINDOW_ADVICE =
  "A window follows its stream: Bid [Range 1 Hour] for the last hour, or Bid [Range 1 Hour Slide 1 Hour] for each whole one.";
