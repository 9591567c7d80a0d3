import { performance } from "node:perf_hooks";
import { CutBarrier } from "./cuts/cut-barrier.ts";
import type { Store } from "./durability/store.ts";
import type { Operator } from "./operator.ts";
import type { Scheduler } from "./scheduler.ts";

/** Longer than an operator lingers over a batch that isn't full. */
const SETTLING_MS = 2;

/**
 * Says when a run reads input, and when it is over. A resumed run first replays its log, and a durable run that is
 * stopped is suspended. Each of those ends once the job has settled: it can do nothing more without new input.
 */
export class RunControl {
  readonly barrier: CutBarrier;
  isPaused = false;
  isStopping = false;
  /** The job is at its memory limit. */
  private isFull = false;
  private isReplaying = false;
  private workedAtMs = 0;

  constructor(private readonly scheduler: Scheduler) {
    this.barrier = new CutBarrier(scheduler);
  }

  get takesInput(): boolean {
    return !this.isPaused && !this.isFull && !this.isStopping && !this.isReplaying;
  }

  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.scheduler.now();
  }

  setFull(isFull: boolean): void {
    this.isFull = isFull;
    this.scheduler.now();
  }

  stop(): void {
    this.isStopping = true;
    this.scheduler.now();
  }

  /** True if the job has finished, false if it is suspended. `prepare` may return a promise, to hold the job. */
  async run(operators: readonly Operator[], store: Store, prepare: () => Promise<void> | undefined): Promise<boolean> {
    const { barrier } = this;
    this.isReplaying = store.isResumed;
    if (!this.isReplaying) store.endReplay();
    const hasFinished = await this.scheduler.run(operators, {
      beforeRound() {
        if (!barrier.isHolding) store.betweenRounds();
        barrier.beforeRound();
        return prepare();
      },
      afterRound: (worked, startedAtMs) => {
        if (worked) this.workedAtMs = performance.now();
        if (barrier.isHolding) {
          barrier.afterRound(worked, startedAtMs, operators);
          // What it has just let go of is yet to be worked on.
          this.workedAtMs = performance.now();
          return true;
        }
        const suspends = this.isStopping && store.isDurable;
        if (worked || !(this.isReplaying || suspends)) return true;
        if (store.isSyncing || operators.some(({ isBusy }) => isBusy)) return true;
        if (startedAtMs < this.workedAtMs + SETTLING_MS) this.scheduler.at(this.workedAtMs + SETTLING_MS);
        else if (!this.isReplaying) return false;
        else this.endReplay(store);
        return true;
      },
    });
    // The end of the input may be a part of the replay.
    if (this.isReplaying) this.endReplay(store);
    return hasFinished;
  }

  private endReplay(store: Store): void {
    this.isReplaying = false;
    store.endReplay();
    this.scheduler.now();
  }
}
