import type { InvocationSettings } from "@millrace/shared";
import { CallError, STOPPED } from "./call-error.ts";
import type { CircuitBreaker } from "./circuit-breaker.ts";
import type { StopSignal } from "./stop-signal.ts";

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 2000;
/** Each time-out holds a connection for its whole length, so fewer of them are tried again. */
const MOST_TIMEOUTS = 3;

export type Attempt<Value> = (number: number, timeoutMs: number) => Promise<Value>;

/** Makes attempts at a call until one succeeds or there is no point in another. */
export class Retrier {
  retries = 0;

  constructor(
    private readonly settings: () => InvocationSettings,
    readonly breaker: CircuitBreaker,
    private readonly stop: StopSignal,
  ) {}

  /** Rejects with a CallError whose `outcomeIsUnknown` speaks for all attempts. */
  async call<Value>(attempt: Attempt<Value>): Promise<Value> {
    const { breaker, stop } = this;
    const { answers } = breaker;
    let outcomeIsUnknown = false;
    for (let number = 1, failures = 0, timeouts = 0; ; number++) {
      const refusal = stop.isRaised ? STOPPED : breaker.check();
      if (refusal) throw new CallError(refusal.kind, refusal.message, { outcomeIsUnknown });
      if (number > 1) this.retries++;
      try {
        const value = await attempt(number, this.settings().callTimeoutMs);
        breaker.noteAnswer();
        return value;
      } catch (error) {
        if (!(error instanceof CallError)) throw error;
        const { kind, message, details } = error;
        outcomeIsUnknown ||= details.outcomeIsUnknown === true;
        if (stop.isRaised) continue;
        if (kind !== "displaced") failures++;
        if (kind === "slow" || kind === "silent") timeouts++;
        const isLast = kind === "permanent" || failures > this.settings().retries || timeouts === MOST_TIMEOUTS;
        if (kind === "unavailable" || kind === "silent") breaker.noteNoAnswer(error, isLast ? answers : null);
        else if (kind !== "displaced") breaker.noteAnswer();
        else if (breaker.state === "half-open") breaker.noteNoAnswer(error, null);
        if (isLast) {
          const attempts = number > 1 ? `, after ${number} attempts` : "";
          throw new CallError(kind, message + attempts, { ...details, outcomeIsUnknown });
        }
        if (kind !== "displaced" && breaker.state === "closed") await stop.sleep(pauseMs(failures));
      }
    }
  }
}

/** The random half keeps calls that failed together from coming back together. */
function pauseMs(failures: number): number {
  return (Math.min(FIRST_PAUSE_MS * 2 ** (failures - 1), LONGEST_PAUSE_MS) * (1 + Math.random())) / 2;
}
