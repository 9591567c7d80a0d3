import { roundsNote } from "../best-fixed.ts";
import { figure, speedRatio, throughputs, type Figure } from "../figures.ts";
import { BATCHES_PER_ROUND, costName, ledgerWorkload, type CostUs } from "../ledger-workload.ts";
import { LiveRun } from "../live-run.ts";
import { race } from "../race.ts";
import type { Part } from "../suite.ts";
import { steadyCourse } from "../workload.ts";

const STRATEGY = "signal/op/eager";
const PREDICTED_CORES = [8, 24];

/** Amdahl's law, solved for the share of the time that a second thread didn't halve. Noise can push it out of range. */
export function serialFraction(oneThreadMs: number, twoThreadsMs: number): number {
  return Math.min(Math.max((2 * twoThreadsMs) / oneThreadMs - 1, 0), 1);
}

export function predictedMs(oneThreadMs: number, fraction: number, cores: number): number {
  return oneThreadMs * (fraction + (1 - fraction) / cores);
}

function scalingAt(costUs: CostUs): Part {
  return async function* ({ rounds, scale }) {
    const course = steadyCourse(await ledgerWorkload(costUs, scale), BATCHES_PER_ROUND[costUs], rounds);
    const serial = new LiveRun(course.workload, "serial");
    const one = new LiveRun(course.workload, STRATEGY, 1, "1 thread");
    const two = new LiveRun(course.workload, STRATEGY, 2, "2 threads");
    const [laps] = await race(course, [serial, one, two]);

    const [serialMs, oneMs, twoMs] = [serial, one, two].map(({ name }) => laps.timesMs[name]);
    const fractions = oneMs.map((ms, round) => serialFraction(ms, twoMs[round]));
    const percents = fractions.map((fraction) => fraction * 100);
    const prediction = (cores: number): Figure => {
      const ratios = fractions.map((fraction, round) => serialMs[round] / predictedMs(oneMs[round], fraction, cores));
      return figure(`prediction: ${cores} cores ÷ serial`, "×", ratios);
    };
    yield {
      title: `${STRATEGY}, ${costName(costUs)}`,
      notes: [
        roundsNote(course),
        "The predictions are Amdahl's law, not measurements. They leave out memory bandwidth and the critical path.",
      ],
      figures: [
        ...throughputs(laps),
        speedRatio(laps, two.name, serial.name),
        figure("serial fraction, from 1 and 2 threads", "%", percents),
        ...PREDICTED_CORES.map(prediction),
      ],
    };
  };
}

export const PARTS: readonly Part[] = [scalingAt(0), scalingAt(1), scalingAt(10)];
