import { DEFAULT_ROUNDS, SCHEDULERS } from "@millrace/shared";
import { BurstWorkload } from "../../bench/queries/burst.ts";
import { scaled } from "../../bench/workload.ts";
import type { Contest } from "../contest.ts";
import { freshRuns } from "../fresh-runs.ts";
import { nameVariants } from "../plan.ts";

const OUTLIER_SHARE = 0.01;
const BURST_MS = 300;
/** The burst's rate, against the most that the job can keep up. */
const OVERLOAD = 2;
const LATENCY_BOUND_MS = 300;
const CALIBRATION_MS = 150;
const CALIBRATIONS = 5;

/** What counts as a burst depends on the machine, so the job's capacity is measured first. */
export async function bursts(scale: number, rounds = DEFAULT_ROUNDS): Promise<Contest> {
  const workload = await BurstWorkload.create(OUTLIER_SHARE, "numbered");
  let rowsPerMs = 100;
  for (let turn = 0; turn < CALIBRATIONS; turn++)
    rowsPerMs = await workload.capacity(scaled(rowsPerMs * CALIBRATION_MS, scale));
  const rows = scaled(OVERLOAD * rowsPerMs * BURST_MS, scale);
  const variants = nameVariants(SCHEDULERS.map((scheduler) => ({ settings: { scheduler } })));
  return {
    ...{ job: "burst", goal: "memory", rounds, variants, sweeps: [], phases: [], warnings: [], repeatsInput: true },
    enter: async () =>
      variants.map(({ settings }) =>
        freshRuns(workload.job, () => ({
          inputs: { Log: { kind: "rows", rows: workload.burst(rows, OVERLOAD * rowsPerMs) } },
          settings: { ...settings, queueRows: rows + 1, latencyBoundMs: LATENCY_BOUND_MS },
        })),
      ),
  };
}
