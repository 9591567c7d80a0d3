import type { Worker } from "node:worker_threads";
import type { Terminal } from "./terminal.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;
type Signal = (typeof SIGNALS)[number];

/** How long a job that was told to stop may go without finishing a batch or writing a row. */
const STOP_GRACE_MS = 2000;
const EXIT_GRACE_MS = 1000;

/** The first signal asks the job to finish what it has read. A second one, or a job that doesn't, ends it by force. */
export class Interruption {
  signal: Signal | null = null;
  /** The thread that runs the job now. */
  worker: Worker | null = null;
  private stopTimer: NodeJS.Timeout | undefined;
  private progress = 0;
  private saving = false;

  constructor(
    private readonly terminal: Terminal,
    private readonly isDurable: boolean,
  ) {
    for (const signal of SIGNALS) process.on(signal, this.onSignal);
  }

  /** A job that waits for its snapshot or for calls isn't stuck: the engine gives calls up if no answers come. */
  noteProgress(progress: number, isWaiting: boolean): void {
    if ((progress > this.progress || isWaiting) && !this.saving) this.stopTimer?.refresh();
    this.progress = progress;
  }

  /** Writing large tables takes its time. */
  allowSaving(): void {
    this.saving = true;
    clearTimeout(this.stopTimer);
  }

  /** A thread that is blocked on a pipe can't exit. Then only the signal itself ends the process. */
  expectExit(): void {
    const { signal } = this;
    if (!signal) return;
    setTimeout(() => {
      this.dispose();
      process.kill(process.pid, signal);
    }, EXIT_GRACE_MS).unref();
  }

  dispose(): void {
    clearTimeout(this.stopTimer);
    for (const signal of SIGNALS) process.off(signal, this.onSignal);
  }

  private readonly onSignal = (signal: Signal): void => {
    if (this.signal) return this.force();
    this.signal = signal;
    this.terminal.print("Stopping: finishing what has been read. Press Ctrl-C again to end at once.\n");
    this.worker?.postMessage("stop");
    if (!this.saving) this.stopTimer = setTimeout(() => this.force(), STOP_GRACE_MS);
  };

  private force(): void {
    this.terminal.print(
      `Ended the job by force. ${this.isDurable ? "The same command resumes it" : "Its results are incomplete"}.\n`,
    );
    void this.worker?.terminate();
    this.expectExit();
  }
}
