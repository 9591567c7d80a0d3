import type { FlinkStatus } from "@millrace/shared";
import { formatCount } from "@millrace/shared/counts";

const CLEAR_LINE = "\r\x1b[K";

/** Tells on standard error how a job on Flink is doing: each change of state, and on a terminal its figures too. */
export class StatusLine {
  private previous: FlinkStatus | null = null;
  private isSilent = false;

  constructor(private readonly isTerminal: boolean) {}

  show(status: FlinkStatus): void {
    const { state, restarts, lastFailure, tasks, checkpoints, hasEnded } = status;
    if (restarts > (this.previous?.restarts ?? 0)) this.print(`Flink restarts the job: ${lastFailure}`);
    if (state !== this.previous?.state && !hasEnded && !this.isTerminal) this.print(`Flink: ${state.toLowerCase()}`);
    [this.previous, this.isSilent] = [status, false];
    if (!this.isTerminal) return;
    const records = tasks.reduce((sum, { recordsIn }) => sum + recordsIn, 0);
    const running = tasks.filter((task) => task.state === "RUNNING").length;
    const line = `${state.toLowerCase()}  ${running} of ${tasks.length} tasks  ${formatCount(records)} records passed on  ${checkpoints} checkpoints`;
    process.stderr.write(CLEAR_LINE + (hasEnded ? "" : line));
  }

  showSilence({ message }: Error): void {
    if (!this.isSilent) this.print(`${message}. Trying again`);
    this.isSilent = true;
  }

  end({ state, durationMs, restarts, checkpoints }: FlinkStatus, events: number, outputRows: number): void {
    const figures = `${formatCount(events)} events, ${formatCount(outputRows)} output rows, ${checkpoints} checkpoints, ${restarts} restarts`;
    this.print(
      `${state === "FINISHED" ? "Finished" : "Cancelled"} on Flink after ${(durationMs / 1000).toFixed(1)} s: ${figures}`,
    );
  }

  private print(line: string): void {
    process.stderr.write(`${this.isTerminal ? CLEAR_LINE : ""}${line}\n`);
  }
}
