import { errorOf, type Answer } from "../failure.ts";
import { JobProcess } from "../processes/job-process.ts";
import { Turnstile } from "../processes/turnstile.ts";
import type { InspectorQuestion } from "./inspector-process.ts";

const ANSWER_LIMIT_MS = 60_000;
const IDLE_LIMIT_MS = 5 * 60_000;

/** A process that answers questions about retained batches, one at a time, and ends when nobody has asked for a while. */
export class Inspector {
  isAlive = true;
  private readonly child = new JobProcess<InspectorQuestion, Answer>(
    new URL("./inspector-process.js", import.meta.url),
    (answer) => this.onAnswer(answer),
  );
  private readonly turnstile = new Turnstile(1);
  private readonly idleTimer = setTimeout(() => void this.retire(), IDLE_LIMIT_MS).unref();
  private onAnswer: (answer: Answer) => void = () => {};
  private ending: Answer | null = null;

  constructor(onEnded: () => void) {
    void this.child.ended.then((cause) => {
      this.isAlive = false;
      this.ending = { failure: { kind: "other", message: cause, diagnostics: [] } };
      clearTimeout(this.idleTimer);
      this.onAnswer(this.ending);
      onEnded();
    });
  }

  ask<Value>(question: InspectorQuestion, signal?: AbortSignal): Promise<Value> {
    this.keepAlive();
    return this.turnstile.pass(async () => {
      let timer: NodeJS.Timeout | undefined;
      const answer = await new Promise<Answer>((resolve, reject) => {
        if (this.ending) return resolve(this.ending);
        this.onAnswer = resolve;
        timer = setTimeout(() => {
          reject(new Error(`Replaying the batch took more than ${ANSWER_LIMIT_MS / 1000} s. Does it loop?`));
          void this.kill();
        }, ANSWER_LIMIT_MS);
        this.child.send(question);
      }).finally(() => clearTimeout(timer));
      if ("failure" in answer) throw errorOf(answer.failure);
      return answer.value as Value;
    }, signal);
  }

  keepAlive(): void {
    this.idleTimer.refresh();
  }

  /** Ends it once the questions so far are answered. */
  retire(): Promise<void> {
    this.isAlive = false;
    return this.turnstile.pass(() => this.kill());
  }

  async kill(): Promise<void> {
    this.isAlive = false;
    this.child.kill();
    await this.child.ended;
  }
}
