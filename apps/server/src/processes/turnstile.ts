/** Lets a fixed number of tasks run at once; the others wait their turn. */
export class Turnstile {
  private readonly waiting: (() => void)[] = [];

  constructor(private free: number) {}

  /** Skips the task if `signal` is aborted by the time that its turn comes. */
  async pass<Result>(task: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      signal?.throwIfAborted();
      return await task();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.free++;
    }
  }
}
