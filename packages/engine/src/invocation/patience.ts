import { StopSignal } from "./stop-signal.ts";

const LEAST_SILENCE_MS = 1000;
/** Silence is counted in looks, so that time in which this thread could hear nothing doesn't count. */
const LOOK_EVERY_MS = 100;

/**
 * Decides how long a stopped run goes on calling its database, or one async function.
 *
 * It goes on for as long as answers come. It gives up once calls have waited without any answer for a second, and for
 * twice as long as the slowest call before.
 */
export class Patience {
  readonly givingUp = new StopSignal();
  private waiting = 0;
  private slowestMs = 0;
  private silentMs = 0;
  private counting: Promise<void> | undefined;

  noteStart(leastMs: number): void {
    this.waiting++;
    this.slowestMs = Math.max(this.slowestMs, leastMs);
  }

  /** With null, the call has ended without an answer. */
  noteEnd(answeredInMs: number | null): void {
    this.waiting--;
    if (answeredInMs === null) return;
    this.silentMs = 0;
    this.slowestMs = Math.max(this.slowestMs, answeredInMs);
  }

  startCounting(): void {
    this.counting ??= this.countSilence();
  }

  private async countSilence(): Promise<void> {
    const { givingUp } = this;
    while (!givingUp.isRaised && this.silentMs < Math.max(LEAST_SILENCE_MS, 2 * this.slowestMs)) {
      await givingUp.sleep(LOOK_EVERY_MS);
      if (this.waiting > 0) this.silentMs += LOOK_EVERY_MS;
    }
    givingUp.raise();
  }
}
