import { recordAbort } from "./failure.ts";
import { isGuarded } from "./purity.ts";

declare const aborted: unique symbol;

/** What {@link abort} returns. It is left out of an operation's result type. */
export interface Aborted {
  readonly [aborted]: true;
}

const ABORTED = Object.freeze({}) as Aborted;

/**
 * Aborts the current transaction: none of its writes take effect. It doesn't throw, so write `return abort("why")`;
 * the transaction is doomed even if you don't. `postprocess` gets the reason and the data.
 */
export function abort(reason: string, data?: unknown): Aborted {
  // Recorded from an async function, it would doom whatever transaction ran next.
  if (!isGuarded()) throw new TypeError(`abort("${reason}") was called outside a transaction`);
  recordAbort(reason, data);
  return ABORTED;
}
