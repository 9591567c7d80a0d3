/**
 * What a failed attempt means for the next:
 *
 * - `permanent`: it would fail again.
 * - `conflict`: it lost against another transaction.
 * - `unavailable`: the other side can't be reached.
 * - `slow`: the database gave it up at its time-out.
 * - `silent`: nothing was heard within its time-out.
 * - `displaced`: it was lost with a connection that was closed because of another call.
 */
export type FailureKind = "permanent" | "conflict" | "unavailable" | "slow" | "silent" | "displaced";

/** The failure of one attempt. It is no Error, since an outage makes thousands and their stacks say nothing. */
export class CallError {
  constructor(
    readonly kind: FailureKind,
    readonly message: string,
    readonly details: {
      /** The request had left, and no answer came. */
      readonly outcomeIsUnknown?: boolean;
      /** The database's own code. */
      readonly code?: string;
      /** Of a throw in the job's code. */
      readonly stack?: string;
    } = {},
  ) {}
}

export const STOPPED = new CallError("permanent", "the job was stopped before the call was answered");

export function timedOut(kind: "slow" | "silent", timeoutMs: number): CallError {
  return new CallError(kind, `no answer within the time-out of ${timeoutMs} ms (--call-timeout)`, {
    outcomeIsUnknown: kind === "silent",
  });
}

export const DISPLACED = new CallError("displaced", "the connection was closed", { outcomeIsUnknown: true });
