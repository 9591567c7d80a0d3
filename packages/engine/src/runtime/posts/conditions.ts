interface Waiter {
  holds(): boolean;
  settle(held: boolean): void;
}

/** Lets callers wait for something to become true of a run. */
export class Conditions {
  private readonly waiters = new Set<Waiter>();
  private isClosed = false;

  /** False if it hasn't held within the limit, or the run has ended. */
  until(holds: () => boolean, limitMs: number): Promise<boolean> {
    const held = holds();
    if (held || this.isClosed) return Promise.resolve(held);
    return new Promise((resolve) => {
      const timer = setTimeout(() => waiter.settle(false), limitMs);
      const waiter: Waiter = {
        holds,
        settle: (held) => {
          clearTimeout(timer);
          this.waiters.delete(waiter);
          resolve(held);
        },
      };
      this.waiters.add(waiter);
    });
  }

  /** Something has changed. */
  check(): void {
    for (const waiter of this.waiters) if (waiter.holds()) waiter.settle(true);
  }

  close(): void {
    this.isClosed = true;
    for (const waiter of this.waiters) waiter.settle(waiter.holds());
  }
}
