import { performance } from "node:perf_hooks";

/** What reading the clock twice adds to a measurement. */
const READING_MS = ((): number => {
  let least = Infinity;
  for (let round = 0; round < 200; round++) least = Math.min(least, -performance.now() + performance.now());
  return least;
})();

/** Estimates the total time of many short calls from a sample, since timing each would cost more than the call. */
export class SampledClock {
  private calls = 0;
  private samples = 0;
  private sampledMs = 0;
  private longestMs = 0;
  private countdown = 1;
  private state = 1;

  constructor(private readonly every: number) {}

  /** Counts a call, and says whether to time it. The gaps vary, so as not to fall in step with a job's operations. */
  isDue(): boolean {
    this.calls++;
    if (--this.countdown > 0) return false;
    this.state = (Math.imul(this.state, 1664525) + 1013904223) & 0x3fffffff;
    this.countdown = 1 + ((this.state >> 12) % (2 * this.every - 1));
    return true;
  }

  add(elapsedMs: number): void {
    this.samples++;
    this.sampledMs += Math.max(0, elapsedMs - READING_MS);
    this.longestMs = Math.max(this.longestMs, elapsedMs - READING_MS);
  }

  /** The longest sample is left out, since it may have met a pause. Null without two samples. */
  get typicalMs(): number | null {
    return this.samples < 2 ? null : (this.sampledMs - this.longestMs) / (this.samples - 1);
  }

  get totalMs(): number {
    return this.longestMs + (this.typicalMs ?? this.longestMs) * Math.max(0, this.calls - 1);
  }
}
