import { performance } from "node:perf_hooks";

/** The heartbeats that a posted stream owes, because somebody waits for its time to reach a certain point. */
export class Heartbeats {
  /** The stream's watermark will be at least this once all that has been logged has entered. */
  floor = -Infinity;
  private readonly owed: { time: number; dueAtMs: number }[] = [];

  /** Events that are on their way get the stream's slack to arrive in. */
  constructor(private readonly slackMs: number) {}

  /** Until the first is due; Infinity if none is owed. */
  get waitMs(): number {
    while (this.owed.length > 0 && this.owed[0].time <= this.floor) this.owed.shift();
    return this.owed.length > 0 ? this.owed[0].dueAtMs - performance.now() : Infinity;
  }

  /** Says whether this is news. */
  owe(time: number): boolean {
    if (time <= Math.max(this.floor, this.owed.at(-1)?.time ?? -Infinity)) return false;
    this.owed.push({ time, dueAtMs: performance.now() + this.slackMs });
    return true;
  }

  raiseFloor(watermark: number): void {
    if (watermark > this.floor) this.floor = watermark;
  }

  /** The latest that is due. */
  take(): number | undefined {
    let time: number | undefined;
    while (this.waitMs <= 0) this.floor = time = this.owed[0].time;
    return time;
  }
}
