/**
 * A part of a running job. Operators share nothing but the queues between them, and the scheduler may call them in any
 * order: results must not depend on it, nor on how their input was cut into batches.
 */
export interface Operator {
  /** Does one bounded piece of work if input and room allow, and says whether it did. It never waits. */
  step(): boolean;
  /** It has emitted everything that it ever will. */
  readonly isFinished: boolean;
  /** It awaits something that needs no new input, such as a reply. A replay or a suspension isn't over until it has come. */
  readonly isBusy?: boolean;
}

/** How an operator that couldn't work asks to be called again. Progress elsewhere needs no asking. */
export interface Wakeups {
  now(): void;
  at(timeMs: number): void;
  /** No operator takes a step after this round until the work has settled. If it rejects, the run fails. */
  hold(work: Promise<unknown>): void;
  /** Ends the run, for an error outside `step`. */
  fail(error: unknown): void;
}
