import type { Stateful } from "../storage/saved.ts";

/** What one stream has shown of time. */
export interface StreamTimes {
  /** Its first event's timestamp, once that is certain. */
  first: number | null;
  /** No event of it that is yet to come is earlier. Infinity once it has ended. */
  frontier: number;
  /** Time has certainly reached this. */
  latest: number;
}

/** A job's event time, which runs from the earliest timestamp of its streams to the latest. Ticks and expiry follow it. */
export class JobClock implements Stateful<{ latest: number }> {
  /** The run was stopped before its input had ended, so later events may have been on their way. */
  wasCutShort = false;
  /** The time that the job had reached in the snapshot from which it resumed. */
  resumedAt = -Infinity;
  /** When live input last brought an event, by the wall clock. It only says when to log a heartbeat. */
  heardAt = -Infinity;
  /** How far arrival time is ahead of a wall clock that stepped back between two runs. Without it, time would stand still. */
  arrivalLeadMs = 0;
  private readonly streams: StreamTimes[] = [];
  private readonly tables: StreamTimes[] = [];

  /** A timestamped table moves the clock, but starts it only if no stream has an event. */
  addStream(isTable = false): StreamTimes {
    const times = { first: null, frontier: -Infinity, latest: -Infinity };
    this.streams.push(times);
    if (isTable) this.tables.push(times);
    return times;
  }

  /** The clock starts no earlier than this. */
  get startBound(): number {
    return Math.min(...this.starters.map(({ first, frontier }) => first ?? frontier));
  }

  get start(): number | null {
    const { startBound } = this;
    return this.starters.some(({ first }) => first === startBound) ? startBound : null;
  }

  get latest(): number {
    return Math.max(this.resumedAt, ...this.streams.map(({ latest }) => latest));
  }

  get hasStopped(): boolean {
    return this.streams.every(({ frontier }) => frontier === Infinity);
  }

  /** Each stream saves its own times. This outlasts a stream that an edit removes. */
  save(): { latest: number } {
    return { latest: this.latest };
  }

  restore({ latest }: { latest: number }): void {
    this.resumedAt = latest;
  }

  private get starters(): StreamTimes[] {
    const streams = this.streams.filter((times) => !this.tables.includes(times));
    return streams.every(({ first, frontier }) => first === null && frontier === Infinity) ? this.tables : streams;
  }
}
