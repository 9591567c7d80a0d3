import { messageOf } from "../errors.ts";
import { plainData } from "./plain-data.ts";

/** Why a call into user code failed. */
export interface Failure {
  readonly reason: string;
  readonly data: unknown;
  /** Null for an abort. For an error, its stack trace, which may be empty. */
  readonly stack: string | null;
}

/** The first failure of the user function that this thread is running. Generated loops test it after each call. */
export const pending: { failure: Failure | null } = { failure: null };

export function recordAbort(reason: unknown, data?: unknown): void {
  pending.failure ??= { reason: String(reason), data: plainData(data), stack: null };
}

export function recordThrow(thrown: unknown): void {
  const stack = thrown instanceof Error && typeof thrown.stack === "string" ? thrown.stack : "";
  pending.failure ??= { reason: String(messageOf(thrown)), data: undefined, stack };
}

export function takeFailure(): Failure {
  const { failure } = pending;
  if (failure === null) throw new Error("No failure is pending");
  pending.failure = null;
  return failure;
}
