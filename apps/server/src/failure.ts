import { InputError, JobError, messageOf, StuckEventError, UsageError } from "@millrace/engine";
import type { Diagnostic, StuckEvent } from "@millrace/shared";

/** An error as plain data, which can cross to another thread or process. */
export interface Failure {
  kind: "job" | "usage" | "input" | "other";
  message: string;
  diagnostics: Diagnostic[];
  stuck?: StuckEvent;
}

/** What another process makes of a question. */
export type Answer = { value: unknown } | { failure: Failure };

export function failureOf(thrown: unknown): Failure {
  const message = messageOf(thrown);
  if (thrown instanceof JobError) return { kind: "job", message, diagnostics: thrown.diagnostics };
  if (thrown instanceof StuckEventError) return { kind: "other", message, diagnostics: [], stuck: thrown.stuck };
  const kind = thrown instanceof UsageError ? "usage" : thrown instanceof InputError ? "input" : "other";
  return { kind, message, diagnostics: [] };
}

export async function answerOf(work: () => unknown): Promise<Answer> {
  try {
    return { value: await work() };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

/** Never empty: a failure without a place in the code is one diagnostic. */
export function diagnosticsOf({ message, diagnostics }: Failure): Diagnostic[] {
  return diagnostics.length > 0 ? diagnostics : [{ message, location: null }];
}

export function errorOf({ kind, message, diagnostics }: Failure): Error {
  if (kind === "job") return new JobError(diagnostics);
  return new { usage: UsageError, input: InputError, other: Error }[kind](message);
}
