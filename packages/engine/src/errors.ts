import type { Diagnostic } from "@millrace/shared";

/** The job doesn't compile, or what it declares can't be built. */
export class JobError extends Error {
  override readonly name = "JobError";

  constructor(readonly diagnostics: Diagnostic[]) {
    super(diagnostics.map(formatDiagnostic).join("\n"));
  }
}

/** The call is wrong: an unknown name, a bad setting or parameter, a file that isn't there. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

/** An input as a whole can't be used, such as a file that lacks a column. One bad record is no InputError. */
export class InputError extends Error {
  override readonly name = "InputError";
}

/** The job's code has ended a worker thread, or filled its heap. A durable run may get further if it starts again. */
export class ThreadDeath extends Error {
  override readonly name = "ThreadDeath";
}

export function formatDiagnostic({ message, location }: Diagnostic): string {
  return location ? `${location.file}:${location.line}:${location.column}: ${message}` : message;
}

export function messageOf(thrown: unknown): string {
  if (thrown instanceof Error) return thrown.message;
  try {
    return String(thrown);
  } catch {
    return "a value that is no Error was thrown";
  }
}

/** Such as "ENOENT". */
export function systemCodeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | null)?.code;
}
