/**
 * What a sink throws where plain retrying isn't the answer:
 *
 * - `busy`: it asks to be tried again no sooner than `retryAfterMs`.
 * - `refused`: it took none of the delivery because of what some row holds. The caller narrows it down to that row.
 * - `setup`: it is wrongly set up. That stops a run in which the sink is new, and is retried for one that has worked.
 * - `conflict`: another writer has taken its place. That always stops the run.
 */
export class SinkError extends Error {
  override readonly name = "SinkError";

  constructor(
    readonly kind: "busy" | "refused" | "setup" | "conflict",
    message: string,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}
