import type { LatestFigures, RunDetail } from "millrace/router";
import { figureText, formatBytes, formatCount, formatDuration, formatRate, formatShare } from "../../common/format.ts";
import type { Figure } from "../../common/stats.tsx";
import type { JobTraits } from "../runs/job-traits.ts";
import { countProblems } from "../runs/run-cells.tsx";

/** A run's headline figures: those that its kinds of operator have. */
export function totalsOf(
  run: RunDetail,
  { transacts, invokes, queries }: JobTraits,
  latest: LatestFigures | undefined,
): Figure[] {
  const { events, committed, aborted, outputRows, batches, seconds } = run.totals;
  const failedCalls = latest?.invocations.reduce((sum, { failed }) => sum + failed, 0) ?? 0;
  return [
    { label: "Events", value: formatCount(events) },
    { label: "Mean throughput", value: formatRate(run.throughput), hint: "Events a second over the whole run" },
    transacts && { label: "Committed", value: formatCount(committed) },
    transacts && {
      label: "Aborted",
      value: formatCount(aborted),
      hint: `${formatShare(aborted, committed + aborted)} of the transactions`,
    },
    invokes && {
      label: "Failed calls",
      value: formatCount(failedCalls),
      hint: "After their last retry, since the job's process started",
    },
    { label: "Output rows", value: formatCount(outputRows) },
    queries &&
      !transacts && {
        label: "Synopses",
        value: figureText(latest?.synopsisBytes, formatBytes),
        hint: "The state that the queries keep, estimated",
      },
    {
      label: "Problems",
      value: formatCount(countProblems(run)),
      hint: "Rejected records, late events and errors in the job's code",
    },
    transacts && { label: "Batches", value: formatCount(batches) },
    { label: "Time", value: formatDuration(seconds * 1000), hint: "From the first byte read to the last written" },
  ].filter((figure) => figure !== false);
}
