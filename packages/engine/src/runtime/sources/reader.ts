import type { Wakeups } from "../operator.ts";
import type { Arrival, Feed } from "./feed.ts";

/** Reads a feed one arrival ahead, so that an operator can take from it without waiting. */
export class Reader {
  hasEnded = false;
  private readonly iterator: Iterator<Arrival> | AsyncIterator<Arrival>;
  private ready: Arrival | null = null;
  private isWaiting = false;

  constructor(
    private readonly feed: Feed,
    private readonly wakeups: Wakeups,
  ) {
    const { arrivals } = feed;
    this.iterator = Symbol.iterator in arrivals ? arrivals[Symbol.iterator]() : arrivals[Symbol.asyncIterator]();
  }

  get isDrained(): boolean {
    return this.hasEnded && this.ready === null;
  }

  /** Null if nothing is at hand; the scheduler is woken when something is. */
  take(): Arrival | null {
    if (this.ready === null) this.request();
    const arrival = this.ready;
    this.ready = null;
    if (arrival !== null && !(Symbol.iterator in this.feed.arrivals)) this.request();
    return arrival;
  }

  /** Reads no more. Resolves when a file's reader has cleaned up; live input may never answer, and isn't waited for. */
  async close(): Promise<void> {
    this.hasEnded = true;
    this.feed.close?.();
    const closing = Promise.resolve(this.iterator.return?.()).catch(() => {});
    if (this.feed.kind === "file") await closing;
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
