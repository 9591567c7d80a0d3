import { StepKind, type BatchTrace } from "@millrace/shared/batch-trace";

export type LanePart = "construction" | "useful" | "abort";

/** For each part, the share of each column's time that it took. */
export type Coverage = Record<LanePart, Float32Array>;

/**
 * What each thread did, in columns of equal time from 0 to `endUs`. Many steps may share a column, so a column says how
 * full it is. Construction and the commit are shown on the coordinator, which leads them.
 */
export function coverageOf(
  { steps, threads, durationUs, strategy }: BatchTrace,
  endUs: number,
  columns: number,
): Coverage[] {
  const lanes = Array.from({ length: threads }, () => ({
    construction: new Float32Array(columns),
    useful: new Float32Array(columns),
    abort: new Float32Array(columns),
  }));
  function cover(shares: Float32Array, fromUs: number, toUs: number): void {
    const [from, to] = [(fromUs / endUs) * columns, (toUs / endUs) * columns];
    for (let column = Math.floor(from); column < Math.min(to, columns); column++) {
      shares[column] += Math.min(to, column + 1) - Math.max(from, column);
    }
  }
  let [firstUs, lastUs] = [durationUs, 0];
  steps.kind.forEach((kind, step) => {
    cover(
      lanes[steps.thread[step]][kind === StepKind.executed ? "useful" : "abort"],
      steps.startUs[step],
      steps.endUs[step],
    );
    [firstUs, lastUs] = [Math.min(firstUs, steps.startUs[step]), Math.max(lastUs, steps.endUs[step])];
  });
  if (strategy !== "serial" && steps.kind.length > 0) {
    cover(lanes[0].construction, 0, firstUs);
    cover(lanes[0].useful, lastUs, durationUs);
  }
  return lanes;
}
