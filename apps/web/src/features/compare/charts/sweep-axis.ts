import type { Sweep } from "@millrace/shared";
import { truncate } from "../../../common/format.ts";
import type { Axis } from "../drawing/axis.ts";
import { settingLabel } from "../setting-labels.ts";

/** Two values that are closer than this share of the axis would have their labels run together. */
const LEAST_GAP = 1 / 16;

export function sweepName({ kind, name }: Sweep): string {
  if (kind === "input") return name === "events" ? "Events" : "Arrival interval (ms)";
  return kind === "setting" ? settingLabel(name) : name;
}

/** For the middle of a title. A name of the user's own stays as it is. */
export function sweepPhrase(sweep: Sweep): string {
  const name = sweepName(sweep);
  return name === sweep.name ? name : name.toLowerCase();
}

function leaveRoom(places: number[]): boolean {
  const sorted = places.toSorted((a, b) => a - b);
  const span = sorted.at(-1)! - sorted[0];
  const gaps = sorted.slice(1).map((place, before) => place - sorted[before]);
  return Number.isFinite(span) && span > 0 && Math.min(...gaps) >= span * LEAST_GAP;
}

export interface SweepAxis {
  axis: Axis;
  placeOf: (value: string) => number;
  valueAt: (place: number) => string;
}

/** To scale if the values leave each other room on a linear or a logarithmic axis, and otherwise evenly spaced. */
export function sweepAxis(sweep: Sweep): SweepAxis {
  const { values } = sweep;
  const numbers = values.map(Number);
  const isLog = !leaveRoom(numbers) && leaveRoom(numbers.map(Math.log));
  const isToScale = isLog || leaveRoom(numbers);
  const places = isToScale ? numbers : values.map((_, nth) => nth);
  const ticks = places.toSorted((a, b) => a - b);
  const remark = isLog
    ? ", log scale"
    : !isToScale && values.length > 1 && numbers.every(Number.isFinite) && ", not to scale";
  return {
    axis: {
      title: `${sweepName(sweep)}${remark || ""}`,
      isLog,
      domain: ticks.length > 1 ? [ticks[0], ticks.at(-1)!] : [-1, 1],
      ticks,
    },
    placeOf: (value) => places[values.indexOf(value)],
    valueAt: (place) => truncate(values[places.indexOf(place)] ?? "", 16),
  };
}
