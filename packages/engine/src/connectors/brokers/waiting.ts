/** Unlike a race with a promise that lasts, this leaves nothing behind. */
export function untilAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Hands what a client pushes to one reader that pulls. Whoever puts must bound it. */
export class Mailbox<Item> {
  private items: Item[] = [];
  private ending: { error?: Error } | null = null;
  private wake = (): void => {};

  get length(): number {
    return this.items.length;
  }

  put(item: Item): void {
    this.items.push(item);
    this.wake();
  }

  end(error?: Error): void {
    this.ending ??= { error };
    this.wake();
  }

  /** All that waits, or else what comes first. Empty after the time-out, and once it has ended without an error. */
  async take(timeoutMs?: number): Promise<Item[]> {
    if (this.items.length === 0 && !this.ending) {
      const timer = timeoutMs === undefined ? undefined : setTimeout(() => this.wake(), timeoutMs);
      await new Promise<void>((resolve) => (this.wake = resolve));
      clearTimeout(timer);
      // The rest of what was read from the socket joins the first item.
      await new Promise((resolve) => setImmediate(resolve));
    }
    const { items } = this;
    if (items.length === 0 && this.ending?.error) throw this.ending.error;
    this.items = [];
    return items;
  }
}
