import type { Decimal } from "../columns/decimal.ts";

/**
 * What a log entry or a snapshot can hold: plain data, typed arrays, and every value of a column, so `Rows` and
 * `StampedRows` too. Typed arrays are written without a copy, and are by far the fastest form.
 */
export type Saved =
  null | undefined | boolean | number | bigint | string | Decimal | ArrayBufferView | readonly unknown[] | object;

/**
 * A part of a job whose state outlives a crash. The saved form is a stored format: it says what the state means, not
 * how it lies in memory today, since every later release must read it.
 */
export interface Stateful<State extends Saved = Saved> {
  /**
   * Called between the operators' steps, while the job waits, so it must be quick. The result is written while the job
   * goes on: it shares nothing with what will change. A large part copies at once, and converts the copy in slices.
   */
  save(): State | Promise<State>;
  /** Called once on a new part, before its first step. */
  restore(state: State): void;
}
