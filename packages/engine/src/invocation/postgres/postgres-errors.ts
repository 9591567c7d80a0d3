import { messageOf } from "../../errors.ts";
import { CallError, timedOut } from "../call-error.ts";

/**
 * serialization_failure and deadlock_detected, which PostgreSQL's manual says to retry, and lock_not_available. It
 * warns that a unique_violation may last, so that one is final.
 */
const CONFLICTS = ["40001", "40P01", "55P03"];
/** Connection exceptions but for a protocol violation; shutdown, start-up, idle time-outs; too_many_connections. */
const UNAVAILABLE = /^(080..|57P0[1235]|25P03|53300)$/;
const QUERY_CANCELED = "57014";
const READ_ONLY = "25006";
const IN_FAILED_TRANSACTION = "25P02";

interface ServerError {
  readonly code?: string;
  readonly severity?: string;
  readonly routine?: string;
}

/** Whether the error says that this connection is of no more use, though a new one would be. */
export function spoilsConnection(error: unknown): boolean {
  const { code, routine } = error as ServerError;
  // The second is a prepared statement whose table has other columns by now.
  return code === IN_FAILED_TRANSACTION || routine === "RevalidateCachedQuery";
}

/** For the first error among a call's statements. */
export function classify(error: unknown, timeoutMs: number, elapsedMs: number): CallError {
  const { code = "", severity } = error as ServerError;
  const message = describe(error);
  if (severity === undefined || UNAVAILABLE.test(code)) {
    return new CallError("unavailable", `the connection to the database was lost: ${message}`, {
      outcomeIsUnknown: true,
    });
  }
  // An administrator's cancel has the same code.
  if (code === QUERY_CANCELED && elapsedMs >= timeoutMs) return timedOut("slow", timeoutMs);
  const isConflict = CONFLICTS.includes(code) || spoilsConnection(error);
  const advice = code === READ_ONLY ? ". If a statement that looks like a read writes, give invoke writes: true" : "";
  return new CallError(isConflict ? "conflict" : "permanent", `${message} (SQLSTATE ${code})${advice}`, { code });
}

/** A host with several addresses fails with an error that has a code but no message. */
export function describe(error: unknown): string {
  const message = messageOf(error);
  if (/client password must be a (non-empty )?string/.test(message)) return "the server asks for a password";
  return message || ((error as ServerError).code ?? "an unknown error");
}
