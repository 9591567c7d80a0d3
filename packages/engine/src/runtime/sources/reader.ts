import type { Wakeups } from "../operator.ts";
import type { Count } from "./entries.ts";
import type { Arrival, Arrivals } from "./feeds/feed.ts";
import { countOf, covers, minus, NO_RECORDS, partOf } from "./records-ahead.ts";

/** Reads a feed one arrival ahead, so that an operator can take from it without waiting. */
export class Reader {
  hasEnded = false;
  private readonly iterator: Iterator<Arrival> | AsyncIterator<Arrival>;
  private readonly isAsync: boolean;
  private ready: Arrival | null = null;
  private isWaiting = false;

  /** The first `toSkip` records are left out, and their arrivals come empty. */
  constructor(
    arrivals: Arrivals,
    private toSkip: Count,
    private readonly wakeups: Wakeups,
  ) {
    this.isAsync = !(Symbol.iterator in arrivals);
    this.iterator = Symbol.iterator in arrivals ? arrivals[Symbol.iterator]() : arrivals[Symbol.asyncIterator]();
  }

  get isDrained(): boolean {
    return this.hasEnded && this.ready === null;
  }

  get isSkipping(): boolean {
    return !covers(NO_RECORDS, this.toSkip);
  }

  /** Null if nothing is at hand; the scheduler is woken when something is. */
  take(readsAhead = true): Arrival | null {
    if (this.ready === null) this.request();
    const arrival = this.takeReady();
    if (arrival !== null && this.isAsync && readsAhead) this.request();
    return arrival;
  }

  /** Asks for nothing more. */
  takeReady(): Arrival | null {
    const arrival = this.ready;
    this.ready = null;
    if (arrival === null || !this.isSkipping) return arrival;
    const rest = partOf(arrival, this.toSkip);
    this.toSkip = minus(this.toSkip, countOf(arrival));
    return rest;
  }

  /** Reads no more. Resolves when the feed has cleaned up, which live input may never do. */
  async close(): Promise<void> {
    this.hasEnded = true;
    await Promise.resolve(this.iterator.return?.()).catch(() => {});
  }

  private request(): void {
    if (this.isWaiting || this.hasEnded) return;
    const next = this.iterator.next();
    if (!(next instanceof Promise)) return this.receive(next);
    this.isWaiting = true;
    next.then(
      (result) => {
        this.isWaiting = false;
        if (!this.hasEnded) this.receive(result);
        this.wakeups.now();
      },
      (error: unknown) => this.hasEnded || this.wakeups.fail(error),
    );
  }

  private receive(result: IteratorResult<Arrival>): void {
    if (result.done) this.hasEnded = true;
    else this.ready = result.value;
  }
}
