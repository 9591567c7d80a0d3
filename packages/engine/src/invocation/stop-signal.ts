/** Tells all that wait that the run gives up on its calls. An AbortSignal slows down with thousands of listeners. */
export class StopSignal {
  isRaised = false;
  readonly listeners = new Set<() => void>();

  raise(): void {
    this.isRaised = true;
    for (const listener of this.listeners) listener();
    this.listeners.clear();
  }

  /** Ends early if the signal is raised. */
  sleep(durationMs: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.listeners.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, this.isRaised ? 0 : durationMs);
      this.listeners.add(wake);
    });
  }
}
