import type { Period, RunOn } from "@millrace/shared/cql";
import { TimeZone } from "./expressions/time-zone.ts";

const zones = new Map<string, TimeZone>();

/** The first boundary later than this time. */
export function boundaryAfter(period: Period, time: number): number {
  return boundaryBeyond(period, time, 0);
}

export function boundaryAtOrBefore(period: Period, time: number): number {
  return instantOf(period, multipleBeyond(period, time, 0) - period.lengthMs);
}

/** The first boundary whose window of this range starts later than this time: where an element of that time leaves. */
export function boundaryBeyond(period: Period, time: number, rangeMs: number): number {
  return instantOf(period, multipleBeyond(period, time, rangeMs));
}

/** The last instant to report, after a stream has ended with an element at `lastTime`. */
export function runOnEnd({ slide, rangeMs }: Pick<RunOn, "slide" | "rangeMs">, lastTime: number): number {
  return boundaryBeyond(slide, lastTime, rangeMs);
}

/** As `boundaryBeyond`, but as a wall time. */
function multipleBeyond(period: Period, time: number, rangeMs: number): number {
  const { lengthMs, timeZone } = period;
  if (!Number.isFinite(time)) return time;
  const wall = timeZone === null ? time : zoneNamed(timeZone).wallOf(time);
  let multiple = (Math.floor((wall + rangeMs) / lengthMs) + 1) * lengthMs;
  // A clock that was set back shows times that it has passed before.
  while (timeZone !== null && instantOf(period, multiple - rangeMs) <= time) multiple += lengthMs;
  return multiple;
}

/** The first instant at which the clock shows this time, or jumps past it. */
function instantOf({ timeZone }: Period, wall: number): number {
  if (timeZone === null || !Number.isFinite(wall)) return wall;
  const zone = zoneNamed(timeZone);
  let late = zone.instantOf(wall);
  for (let early = late - (zone.wallOf(late) - wall); late - early > 1;) {
    const middle = early + Math.floor((late - early) / 2);
    if (zone.wallOf(middle) < wall) early = middle;
    else late = middle;
  }
  return late;
}

function zoneNamed(name: string): TimeZone {
  const zone = zones.get(name) ?? new TimeZone(name);
  zones.set(name, zone);
  return zone;
}
