import { performance } from "node:perf_hooks";
import type { BreakerState } from "@millrace/shared";
import { CallError } from "./call-error.ts";

const FAILURES_TO_OPEN = 5;
const PAUSE_MS = 500;

/**
 * Fails calls at once while the other side is down.
 *
 * It opens when a call has used up its retries while no call at all was answered. So an outage that retries can bridge
 * costs no event, and a few calls that hang don't take the others with them. While it is open, one attempt goes through
 * after each pause. Any answer closes it.
 */
export class CircuitBreaker {
  state: BreakerState = "closed";
  answers = 0;
  private unanswered = 0;
  private nextTrialMs = 0;
  private refusal: CallError | null = null;

  /** Null if an attempt may be made now. Its outcome must then be noted. */
  check(): CallError | null {
    if (this.state === "closed") return null;
    if (this.state === "half-open" || performance.now() < this.nextTrialMs) return this.refusal;
    this.state = "half-open";
    return null;
  }

  noteAnswer(): void {
    this.state = "closed";
    this.answers++;
    this.unanswered = 0;
  }

  /** With a call's last attempt comes the number of `answers` at which the call began. */
  noteNoAnswer({ message }: CallError, answersBeforeCall: number | null): void {
    this.unanswered++;
    const isDown = answersBeforeCall === this.answers && this.unanswered >= FAILURES_TO_OPEN;
    if (this.state === "closed" && !isDown) return;
    this.state = "open";
    this.nextTrialMs = performance.now() + PAUSE_MS;
    this.refusal = new CallError("permanent", `the circuit breaker is open: ${message}`);
  }
}
