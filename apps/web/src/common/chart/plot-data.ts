/** A stretch of time, in milliseconds since 1970. */
export interface TimeRange {
  fromAt: number;
  toAt: number;
}

/** One for each interval; undefined where nothing was measured. */
export type Values = readonly (number | undefined)[];

/** The times, and then the series from last to first, as they are painted. Null breaks a line, and undefined is passed over. */
export type PlotData = [number[], ...(number | null | undefined)[][]];

/** Some figures come less often than the intervals end. A longer hole than this is shown as one. */
const BRIDGED_MS = 1000;

/** Whether a series has no value at an interval or soon enough after it, looking in one direction. */
function endsAt(intervals: readonly TimeRange[], values: Values, index: number, step: 1 | -1): boolean {
  for (let other = index + step; intervals[other]; other += step) {
    const [earlier, later] = step > 0 ? [index, other] : [other, index];
    if (intervals[later].fromAt - intervals[earlier].toAt > BRIDGED_MS) return true;
    if (values[other] !== undefined) return false;
  }
  return true;
}

/** A line goes through the middle of each interval, and on to the edge where it ends, so a lone value shows too. */
export function lineData(intervals: readonly TimeRange[], series: readonly Values[]): PlotData {
  const times = intervals.flatMap(({ fromAt, toAt }) => [fromAt, (fromAt + toAt) / 2, toAt, toAt]);
  const lines = series.map((values) =>
    values.flatMap((value, index) => {
      if (value === undefined) return [undefined, undefined, undefined, undefined];
      const first = endsAt(intervals, values, index, -1) ? value : undefined;
      return endsAt(intervals, values, index, 1) ? [first, value, value, null] : [first, value, undefined, undefined];
    }),
  );
  return [times, ...lines.reverse()];
}

/** Each interval is a block of the series on top of one another. */
export function stackData(intervals: readonly TimeRange[], series: readonly Values[]): PlotData {
  const times = intervals.flatMap(({ fromAt, toAt }) => [fromAt, fromAt, toAt, toAt]);
  const heights = intervals.map(() => 0);
  const layers = series.map((values) =>
    values.flatMap((value = 0, index) => [0, (heights[index] += value), heights[index], 0]),
  );
  return [times, ...layers.reverse()];
}
