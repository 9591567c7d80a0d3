import { EventEmitter, once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import type { RunFailure } from "../api/run-types.ts";
import { failureOf, type Failure } from "../failure.ts";
import { BackOff } from "./back-off.ts";
import type { ProcessLink } from "./process-link.ts";
import type { RunOrder } from "./protocol.ts";
import { Requester } from "./requester.ts";
import { RunAttempt, type AttemptEnding, type RunObserver } from "./run-attempt.ts";

/** A deploy may have been switched to just before its process died, so one crash doesn't yet count against it. */
const DEPLOY_CRASHES = 2;

/** The catalog's side of a run. */
export interface RunKeeper {
  /** What the next process is to do, and who keeps what it says. A deploy that is pending comes first. */
  prepare(): Promise<{ order: RunOrder; observer: RunObserver }>;
  readonly isDeploying: boolean;
  /** Whether the run has state to come back to. */
  readonly canRestart: boolean;
  /** Drops the pending deploy. Returns how the run ends, or null if the old version is to go on. */
  abandonDeploy(failure: Failure): RunEnding | null;
  /** The next process starts after `waitMs`. */
  crashed(failure: Failure, waitMs: number): void;
}

export interface RunEnding {
  status: "finished" | "stopped" | "failed";
  failure: RunFailure | null;
}

/** The server's hold on a run that hasn't ended. It outlasts the run's processes, through crashes and redeploys. */
export class ActiveRun {
  readonly ended: Promise<RunEnding>;
  readonly requester = new Requester();
  /** A new one for each process of the run, and null while none has started or one is handing over. */
  link: ProcessLink | null = null;
  private readonly events = new EventEmitter().setMaxListeners(0);
  private attempt: RunAttempt | null = null;
  /** Ends the wait for the next process: for its order, or after a crash. */
  private interruption = new AbortController();
  private isStopping = false;
  /** A process may have spent this much of its life in a batch that hung. */
  private batchDeadlineMs = 0;

  constructor(
    private readonly keeper: RunKeeper,
    public isPaused: boolean,
    private readonly maxCrashes: number,
  ) {
    this.ended = this.supervise()
      .catch((error: unknown): RunEnding => ({ status: "failed", failure: failureOf(error) }))
      .finally(() => this.events.emit("link"));
  }

  /** False between two processes. */
  get hasProcess(): boolean {
    return this.attempt !== null;
  }

  /** Waits for a process that has started. Null if the run ends first, or the time does. */
  async linked(limitMs: number): Promise<ProcessLink | null> {
    if (!this.link && !this.isStopping) {
      await once(this.events, "link", { signal: AbortSignal.timeout(limitMs) }).catch(() => {});
    }
    return this.link;
  }

  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.attempt?.send({ kind: "pause", isPaused });
  }

  /** Asks the first time and kills the second. `willGoOn` if the next server is to resume the run. */
  stop(willGoOn = false): void {
    if (this.isStopping) return willGoOn ? undefined : this.kill();
    this.isStopping = true;
    this.interruption.abort();
    this.attempt?.stop(willGoOn);
  }

  kill(): void {
    this.isStopping = true;
    this.interruption.abort();
    this.attempt?.kill();
  }

  /** Suspends the process, and starts one with the keeper's next order. */
  replace(): void {
    this.link = null;
    this.interruption.abort();
    this.attempt?.stop(true);
  }

  /** The batches in the run's memory, after it has saved the batch `save`. None if it is too busy to say. */
  retained(save: number | null): Promise<number[]> {
    return this.requester.ask("retained", save).catch(() => []);
  }

  private async supervise(): Promise<RunEnding> {
    const { keeper } = this;
    const backOff = new BackOff(this.maxCrashes);
    let deployCrashes = 0;
    while (!this.isStopping) {
      const { signal } = (this.interruption = new AbortController());
      const [wasDeploy, sinceMs] = [keeper.isDeploying, performance.now()];
      const ending = await this.attemptOnce(signal);
      const isUndeployed = wasDeploy && keeper.isDeploying && !signal.aborted;
      if (ending.kind === "finished") return { status: "finished", failure: null };
      if (!("failure" in ending)) continue;
      const { kind, failure } = ending;

      if (signal.aborted) {
        if (this.isStopping && kind === "failed") return { status: "failed", failure };
      } else if (isUndeployed) {
        if (kind === "crashed" && ++deployCrashes < DEPLOY_CRASHES) continue;
        deployCrashes = 0;
        const end = keeper.abandonDeploy(failure);
        if (end) return end;
      } else {
        if (kind === "failed" || !keeper.canRestart) return { status: "failed", failure };
        const waitMs = backOff.next(performance.now() - sinceMs - this.batchDeadlineMs);
        if (waitMs === null) {
          const { crashes } = backOff;
          const message = failure.message + (crashes > 1 ? `. It has crashed ${crashes} times in a row` : "");
          return { status: "failed", failure: { ...failure, message } };
        }
        keeper.crashed(failure, waitMs);
        await delay(waitMs, null, { signal }).catch(() => {});
      }
    }
    return { status: "stopped", failure: null };
  }

  private async attemptOnce(signal: AbortSignal): Promise<AttemptEnding> {
    try {
      const prepared = await Promise.race([this.keeper.prepare(), once(signal, "abort").then(() => null)]);
      if (!prepared || signal.aborted) return { kind: "stopped" };
      const order = { ...prepared.order, isPaused: this.isPaused };
      this.batchDeadlineMs = order.batchDeadlineMs;
      const attempt: RunAttempt = new RunAttempt(order, prepared.observer, this.requester, () => {
        if (signal.aborted) return;
        this.link = attempt.link;
        this.events.emit("link");
      });
      this.attempt = attempt;
      return await attempt.ended;
    } catch (error) {
      return { kind: "failed", failure: failureOf(error) };
    } finally {
      this.attempt = this.link = null;
    }
  }
}
