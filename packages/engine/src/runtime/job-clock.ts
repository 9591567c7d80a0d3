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
export class JobClock {
  private readonly streams: StreamTimes[] = [];

  addStream(): StreamTimes {
    const times = { first: null, frontier: -Infinity, latest: -Infinity };
    this.streams.push(times);
    return times;
  }

  /** The clock starts no earlier than this. */
  get startBound(): number {
    return Math.min(...this.streams.map(({ first, frontier }) => first ?? frontier));
  }

  get start(): number | null {
    const { startBound } = this;
    return this.streams.some(({ first }) => first === startBound) ? startBound : null;
  }

  get latest(): number {
    return Math.max(...this.streams.map(({ latest }) => latest));
  }

  get hasStopped(): boolean {
    return this.streams.every(({ frontier }) => frontier === Infinity);
  }
}
