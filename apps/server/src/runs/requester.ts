import { errorOf, type Answer } from "../failure.ts";
import type { RunRequests, ToRun } from "./protocol.ts";

/** A run gave no answer. Its message says why. */
export class Unanswered extends Error {}

const MINUTE_MS = 60_000;
const LIMITS_MS: Record<keyof RunRequests, number> = {
  retained: 2000,
  reconfigure: 10_000,
  changeGenerator: 30_000,
  addQuery: 30_000,
  removeQuery: 10_000,
  relation: 10_000,
  latest: 5000,
  browse: MINUTE_MS,
  batchBytes: 10_000,
  cut: 10 * MINUTE_MS,
  saveTables: 10 * MINUTE_MS,
  saveDeadLetters: 10 * MINUTE_MS,
  snapshot: 10_000,
  backup: 60 * MINUTE_MS,
  resend: MINUTE_MS,
  resendDeadLetters: MINUTE_MS,
  discardDeadLetters: MINUTE_MS,
};

/** Pairs the requests to a run's process with their answers. */
export class Requester {
  private readonly waiting = new Map<number, (answer: Answer | Unanswered) => void>();
  private requests = 0;
  /** Null while the run has no process. */
  private send: ((message: ToRun) => void) | null = null;

  open(send: (message: ToRun) => void): void {
    this.send = send;
  }

  /** Rejects with what the run threw, or with Unanswered. */
  async ask<Name extends keyof RunRequests>(
    name: Name,
    argument: Parameters<RunRequests[Name]>[0],
  ): Promise<Awaited<ReturnType<RunRequests[Name]>>> {
    if (!this.send) throw new Unanswered("The job isn't running");
    const id = this.requests++;
    this.send({ kind: "request", id, name, argument });
    const answer = await new Promise<Answer | Unanswered>((resolve) => {
      this.waiting.set(id, resolve);
      const busy = `The job has not answered in ${LIMITS_MS[name] / 1000} s. It will do as asked when it is less busy`;
      setTimeout(() => resolve(new Unanswered(busy)), LIMITS_MS[name]).unref();
    });
    this.waiting.delete(id);
    if (answer instanceof Unanswered) throw answer;
    if ("failure" in answer) throw errorOf(answer.failure);
    return answer.value as Awaited<ReturnType<RunRequests[Name]>>;
  }

  answer(id: number, answer: Answer): void {
    this.waiting.get(id)?.(answer);
  }

  close(): void {
    this.send = null;
    for (const settle of this.waiting.values()) settle(new Unanswered("The job's process has ended"));
  }
}
