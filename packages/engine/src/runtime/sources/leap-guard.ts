import { concatStamped, sliceStamped, type StampedRows } from "../../columns/batch.ts";

const HOUR_MS = 3_600_000;
/** A step forward that is odd even for old data. */
const LEAP_MS = 180 * 24 * HOUR_MS;

/** One event, and where it stood in its input. */
export interface Suspect {
  readonly rows: StampedRows;
  readonly line: number;
}

/**
 * Keeps one wrongly dated live event from making all later ones late. An event that leaps far ahead of its stream, or
 * into the future, is held until the next one shows whether the stream has gone with it.
 */
export class LeapGuard {
  held: Suspect | null = null;
  latest = -Infinity;
  slackMs = 0;

  constructor(private readonly setAside: (suspect: Suspect, aheadMs: number) => void) {}

  /** Whether the event that is held is dated about now, as after an outage. Silence is then enough to let it in. */
  holdsTimely(nowMs: number): boolean {
    return this.held !== null && Math.abs(this.held.rows.time[0] - nowMs) < HOUR_MS;
  }

  /** The events that may go on, in the order in which they came. */
  admit(rows: StampedRows, lines: ArrayLike<number> | undefined, nowMs: number): StampedRows {
    const { time, length } = rows;
    const passed: StampedRows[] = [];
    let from = 0;
    for (let row = 0; row < length; row++) {
      if (this.held) passed.push(...this.judge(time[row], nowMs));
      const stepMs = time[row] - this.slackMs - this.reference(nowMs);
      if (stepMs > HOUR_MS && (stepMs > LEAP_MS || time[row] > nowMs + HOUR_MS)) {
        passed.push(sliceStamped(rows, from, row));
        this.held = { rows: sliceStamped(rows, row, (from = row + 1)), line: lines?.[row] ?? 0 };
      } else if (time[row] > this.latest) this.latest = time[row];
    }
    return concatStamped([...passed, sliceStamped(rows, from, length)]);
  }

  /** Decides without a next event. Only a stream that has kept to the wall clock is sure not to have leapt. */
  release(nowMs: number): StampedRows | null {
    if (this.held === null) return null;
    const { time } = this.held.rows;
    const isStray = Math.abs(this.latest - nowMs) < HOUR_MS && time[0] > nowMs + LEAP_MS;
    return this.judge(isStray ? this.latest : time[0], nowMs)[0] ?? null;
  }

  private reference(nowMs: number): number {
    return this.latest === -Infinity ? nowMs : this.latest;
  }

  private judge(nextTime: number, nowMs: number): StampedRows[] {
    const suspect = this.held as Suspect;
    const [time, reference] = [suspect.rows.time[0], this.reference(nowMs)];
    this.held = null;
    if (nextTime >= this.latest - this.slackMs && nextTime < (reference + time) / 2) {
      this.setAside(suspect, time - reference);
      return [];
    }
    this.latest = time;
    return [suspect.rows];
  }
}
