/** Wakes all who wait for something to change. A waiter that gives up leaves nothing behind. */
export class Signal {
  private readonly waiters = new Set<() => void>();
  /** Rises with each notice, so that one which came during other work isn't missed. */
  count = 0;

  notify(): void {
    this.count++;
    for (const waiter of [...this.waiters]) waiter();
  }

  /** Resolves at the next notice, or after this long. */
  wait(timeoutMs = Infinity): Promise<void> {
    return new Promise((resolve) => {
      const waiter = (): void => {
        clearTimeout(timer);
        this.waiters.delete(waiter);
        resolve();
      };
      const timer = timeoutMs < Infinity ? setTimeout(waiter, timeoutMs) : undefined;
      this.waiters.add(waiter);
    });
  }

  /** Settles as the work does, unless a notice finds that it is no longer wanted: then it throws an Interruption. */
  unless<Result>(isUnwanted: () => boolean, work: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const waiter = (): void => {
        if (!isUnwanted()) return;
        this.waiters.delete(waiter);
        reject(new Interruption("the run ended first"));
      };
      this.waiters.add(waiter);
      work.then(resolve, reject).finally(() => this.waiters.delete(waiter));
      waiter();
    });
  }
}

export class Interruption extends Error {}
