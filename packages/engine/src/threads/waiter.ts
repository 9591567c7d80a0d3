import { availableParallelism } from "node:os";
import { performance } from "node:perf_hooks";

const CORES = availableParallelism();
/** Waking a parked thread takes about this long, so a shorter wait is cheaper spent spinning. */
const SPIN_MS = 0.08;
/** Threads that take turns must outlast each other's waking, or once one has parked they all keep parking. */
const TURN_SPIN_FACTOR = 25;
const SPINS_PER_CLOCK_READ = 32;
const FIRST_NAP_MS = 0.05;
const LONGEST_NAP_MS = 2;

const LOWERED = 0;
const RAISED = 1;
const AWAITED = 2;

/** One thread's way to wait for the others: spin briefly, then park. It keeps count of the time lost. */
export class Waiter {
  idleMs = 0;
  private spinMs = SPIN_MS;

  /** @param checkHealth throws if the wait can never end. */
  constructor(private readonly checkHealth: () => void) {}

  /** With more threads than cores, a spinning thread only keeps the awaited one from running. */
  setThreads(threads: number): void {
    this.spinMs = threads > CORES ? 0 : SPIN_MS;
  }

  /** Returns once the cell no longer holds `value`. A notify ends a nap early, but none is needed. */
  untilChanged(cells: Int32Array, at: number, value: number): void {
    const startMs = performance.now();
    if (!this.spin(cells, at, value, startMs + this.spinMs)) this.park(cells, at, value);
    this.idleMs += performance.now() - startMs;
  }

  /** Returns once `raise` has been called on this flag, which starts at 0. */
  untilRaised(flags: Int32Array, at: number): void {
    if (Atomics.load(flags, at) === RAISED) return;
    const startMs = performance.now();
    const changed = this.spin(flags, at, LOWERED, startMs + TURN_SPIN_FACTOR * this.spinMs);
    if (!changed) Atomics.compareExchange(flags, at, LOWERED, AWAITED);
    this.park(flags, at, AWAITED);
    this.idleMs += performance.now() - startMs;
  }

  /** Whether the cell changed before the deadline. */
  spin(cells: Int32Array, at: number, value: number, deadlineMs = performance.now() + this.spinMs): boolean {
    do {
      for (let spins = 0; spins < SPINS_PER_CLOCK_READ; spins++) if (Atomics.load(cells, at) !== value) return true;
    } while (performance.now() < deadlineMs);
    return false;
  }

  private park(cells: Int32Array, at: number, value: number): void {
    for (let napMs = FIRST_NAP_MS; Atomics.load(cells, at) === value; napMs = Math.min(2 * napMs, LONGEST_NAP_MS)) {
      this.checkHealth();
      Atomics.wait(cells, at, value, napMs);
    }
  }
}

export function raise(flags: Int32Array, at: number): void {
  if (Atomics.exchange(flags, at, RAISED) === AWAITED) Atomics.notify(flags, at);
}
