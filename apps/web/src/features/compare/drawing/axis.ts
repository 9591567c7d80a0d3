import { scaleLinear, scaleLog } from "d3-scale";
import { formatCompact, formatNumber } from "../../../common/format.ts";

export interface Axis {
  /** With its unit. */
  title: string;
  isLog: boolean;
  domain: [number, number];
  ticks: number[];
}

export type Scale = (value: number) => number;

/** Past this ratio of largest to smallest, a linear axis would press the small values into its corner. */
const LOG_RATIO = 40;
const MOST_LOG_TICKS = 8;

/** From zero, so that lengths can be compared. */
export function linearAxis(title: string, values: number[], tickCount = 5): Axis {
  const scale = scaleLinear([Math.min(0, ...values), Math.max(0, ...values) || 1], [0, 1]).nice(tickCount);
  return { title, isLog: false, domain: scale.domain() as [number, number], ticks: scale.ticks(tickCount) };
}

/** Its ticks are at 1, 2 and 5 of each decade, or at the decades alone if those are too many. */
function logAxis(title: string, values: number[]): Axis {
  const positive = values.filter((value) => value > 0);
  const [least, most] = [Math.min(...positive), Math.max(...positive)];
  const ticksAt = (digits: number[]): number[] => {
    const ticks = [];
    for (let power = Math.floor(Math.log10(least)); power <= Math.ceil(Math.log10(most)); power++)
      ticks.push(...digits.map((digit) => Number(`${digit}e${power}`)));
    return ticks.slice(
      ticks.findLastIndex((tick) => tick <= least),
      ticks.findIndex((tick) => tick >= most) + 1,
    );
  };
  const fine = ticksAt([1, 2, 5]);
  const ticks = fine.length <= MOST_LOG_TICKS ? fine : ticksAt([1]);
  return { title: `${title}, log scale`, isLog: true, domain: [ticks[0], ticks.at(-1)!], ticks };
}

/** Logarithmic if the values lie far apart and none is zero, and otherwise linear. */
export function fittingAxis(title: string, values: number[], logRatio = LOG_RATIO): Axis {
  const least = Math.min(...values);
  return least > 0 && Math.max(...values) / least > logRatio ? logAxis(title, values) : linearAxis(title, values);
}

/** Ends at the first and the last value, for batches, time and swept values. */
export function tightAxis(title: string, values: number[]): Axis {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const domain: Axis["domain"] = least < most ? [least, most] : [least - 1, most + 1];
  const ticks = scaleLinear(domain, [0, 1]).ticks(6);
  return {
    title,
    isLog: false,
    domain,
    ticks: values.every(Number.isInteger) ? ticks.filter(Number.isInteger) : ticks,
  };
}

export function scaleOf({ isLog, domain }: Axis, range: [number, number]): Scale {
  return (isLog ? scaleLog(domain, range) : scaleLinear(domain, range)).clamp(true);
}

/** One form for all of an axis's ticks, so that 5,000 never stands beside 10K. */
export function tickFormat({ ticks }: Pick<Axis, "ticks">): (tick: number) => string {
  return ticks.some((tick) => Math.abs(tick) >= 10_000) ? formatCompact : formatNumber;
}
