import type { Attempt } from "./partition.ts";

const FIRST_SWEEP_AT = 1024;

/**
 * The attempts of a pattern with Within, in the order in which their time is up. Most end long before that, so they are
 * swept out whenever the queue has doubled: its size follows the searches under way, and not the rows of a whole Within.
 */
export class Deadlines {
  private next = 0;
  private sweepAt = FIRST_SWEEP_AT;

  constructor(
    private readonly withinMs: number | null,
    private attempts: Attempt[] = [],
  ) {}

  get size(): number {
    return this.attempts.length - this.next;
  }

  /** A row at the deadline itself still counts, and when that instant is complete no other can. */
  earliest(): number {
    return this.size === 0 ? Infinity : this.attempts[this.next].startTime + (this.withinMs as number);
  }

  add(attempt: Attempt): void {
    if (this.withinMs === null || this.attempts.push(attempt) < this.sweepAt) return;
    [this.attempts, this.next] = [this.searching(), 0];
    this.sweepAt = Math.max(FIRST_SWEEP_AT, 2 * this.size);
  }

  /** Its search may be over already. */
  takeEarliest(): Attempt {
    const attempt = this.attempts[this.next++];
    if (this.next * 2 >= this.attempts.length) [this.attempts, this.next] = [this.attempts.slice(this.next), 0];
    return attempt;
  }

  searching(): Attempt[] {
    return this.attempts.filter((attempt, at) => at >= this.next && attempt.search !== null);
  }
}
