import { MAX_ABORT_REASONS, type OperatorAborts } from "@millrace/shared";
import type { Failure } from "../user-code/failure.ts";

const MAX_REASON_LENGTH = 200;

/** One operator's aborts. They come in serial order, so every strategy gives the same reasons a place. */
export class AbortCounter {
  private readonly reasons = new Map<string, { count: number }>();
  private otherReasons: number;
  private errors: number;

  constructor(
    private readonly operator: string,
    saved?: OperatorAborts,
  ) {
    for (const { reason, count } of saved?.reasons ?? []) this.reasons.set(reason, { count });
    this.otherReasons = saved?.otherReasons ?? 0;
    this.errors = saved?.errors ?? 0;
  }

  get summary(): OperatorAborts {
    const { operator, otherReasons, errors } = this;
    const reasons = [...this.reasons].map(([reason, { count }]) => ({ reason, count }));
    reasons.sort((a, b) => b.count - a.count || (a.reason < b.reason ? -1 : 1));
    return { operator, reasons, otherReasons, errors };
  }

  count({ reason, stack }: Failure): void {
    if (stack !== null) return this.countError();
    const key = reason.length > MAX_REASON_LENGTH ? `${reason.slice(0, MAX_REASON_LENGTH).toWellFormed()}…` : reason;
    const known = this.reasons.get(key);
    if (known) known.count++;
    else if (this.reasons.size < MAX_ABORT_REASONS) this.reasons.set(key, { count: 1 });
    else this.otherReasons++;
  }

  countError(): void {
    this.errors++;
  }
}
