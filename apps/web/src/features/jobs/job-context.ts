import type { Job, RunSummary } from "millrace/router";
import { useOutletContext } from "react-router";
import { isActive } from "../../api/live.ts";

export interface JobContext {
  job: Job;
  /** The newest first. */
  runs: RunSummary[];
  openRunDialog: () => void;
}

/** For the pages under `/jobs/:jobId`. */
export function useJob(): JobContext {
  return useOutletContext();
}

/** A run's place in a URL holds its number, or `latest`: the one that is live, or else the newest. */
export function findRun(runs: RunSummary[], runNumber = "latest"): RunSummary | undefined {
  return runNumber === "latest"
    ? (runs.find(isActive) ?? runs[0])
    : runs.find(({ number }) => String(number) === runNumber);
}
