import { againstBestFixed } from "../best-fixed.ts";
import { costName, dynamicCourse, ledgerWorkload, STEPS_PER_PHASE, type CostUs } from "../ledger-workload.ts";
import type { Part } from "../suite.ts";

/** No phase has a warm-up of its own: the time that `adaptive` takes to notice a change counts against it. */
function phasesAt(costUs: CostUs, batchesPerRound: number): Part {
  return async function* ({ rounds, scale }) {
    const workload = await ledgerWorkload(costUs, scale);
    const segmentSize = workload.batchSize * batchesPerRound;
    const screening = dynamicCourse(workload, segmentSize, 1);
    const final = dynamicCourse(workload, segmentSize, Math.ceil(rounds / STEPS_PER_PHASE));
    yield* await againstBestFixed(costName(costUs), screening, final);
  };
}

export const PARTS: readonly Part[] = [phasesAt(0, 6), phasesAt(10, 1)];
