import { MAX_TIMESTAMP } from "../../columns/conform.ts";
import { DAY_MS } from "../../formats/values/calendar.ts";

const MAX_CACHED_DAYS = 4096;
const OFFSET_TEXT = /GMT(?:([+-])(\d+):(\d+)(?::(\d+))?)?$/;

/** A UTC day's offsets. No zone changes its clocks twice in a day. */
interface DayOffsets {
  readonly beforeMs: number;
  readonly changesAt: number;
  readonly afterMs: number;
}

/** Converts between instants and wall-clock times, both as milliseconds. Intl is slow, so it is asked once for a day. */
export class TimeZone {
  private readonly format: Intl.DateTimeFormat | null;
  private readonly days = new Map<number, DayOffsets>();

  constructor(name = "UTC") {
    this.format =
      name === "UTC" ? null : new Intl.DateTimeFormat("en-US", { timeZone: name, timeZoneName: "longOffset" });
  }

  offsetMs(time: number): number {
    if (this.format === null) return 0;
    const day = Math.floor(time / DAY_MS);
    const offsets = this.days.get(day) ?? this.learn(day);
    return time < offsets.changesAt ? offsets.beforeMs : offsets.afterMs;
  }

  wallOf(time: number): number {
    return time + this.offsetMs(time);
  }

  /** Of a wall time that occurs twice, the first. One that the clocks skip is moved on by the length of the gap. */
  instantOf(wall: number): number {
    const early = wall - this.offsetMs(wall - DAY_MS);
    const late = wall - this.offsetMs(wall + DAY_MS);
    return this.wallOf(early) !== wall && this.wallOf(late) === wall ? late : early;
  }

  private learn(day: number): DayOffsets {
    let [low, high] = [day * DAY_MS, (day + 1) * DAY_MS];
    const [beforeMs, afterMs] = [this.ask(low), this.ask(high)];
    while (beforeMs !== afterMs && high - low > 1) {
      const middle = low + Math.floor((high - low) / 2);
      if (this.ask(middle) === beforeMs) low = middle;
      else high = middle;
    }
    if (this.days.size >= MAX_CACHED_DAYS) this.days.clear();
    const offsets = { beforeMs, changesAt: high, afterMs };
    this.days.set(day, offsets);
    return offsets;
  }

  private ask(time: number): number {
    const text = this.format?.format(Math.max(-MAX_TIMESTAMP, Math.min(time, MAX_TIMESTAMP))) ?? "";
    const [, sign, hours = 0, minutes = 0, seconds = 0] = OFFSET_TEXT.exec(text) ?? [];
    return (sign === "-" ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  }
}
