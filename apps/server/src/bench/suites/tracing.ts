import { join } from "node:path";
import { InspectedBatch } from "@millrace/engine";
import type { FixedStrategy } from "@millrace/shared";
import { RETAIN_BYTES } from "../../runs/hosted/batch-saver.ts";
import { roundsNote } from "../best-fixed.ts";
import { loadEngineCopy } from "../engine-copy.ts";
import { atLeast, median, speedRatio, throughputs, type Section } from "../figures.ts";
import { inFolder } from "../in-folder.ts";
import { inTurn } from "../invocation/invoke-run.ts";
import { BATCHES_PER_ROUND, costName, ledgerWorkload, type CostUs } from "../ledger-workload.ts";
import { LiveRun } from "../live-run.ts";
import { race } from "../race.ts";
import { THREADS, type BenchOptions, type Part } from "../suite.ts";
import { steadyCourse } from "../workload.ts";

const STRATEGIES: readonly FixedStrategy[] = ["serial", "signal/op/eager"];
const LAPS_PER_ROUND = 4;
const [BASELINE, CONTROL, OFF, RETAINING] = ["no tracing code", "control", "tracing off", "off, retaining batches"];

/** Functions do no work here, so that any cost for each operation shows most. */
function whileOff(strategy: FixedStrategy): Part {
  return inFolder(async (folder, { rounds, scale }) => {
    const course = steadyCourse(await ledgerWorkload(0, scale), BATCHES_PER_ROUND[0], LAPS_PER_ROUND);
    const names = [BASELINE, CONTROL, OFF, RETAINING];
    const timesMs = Object.fromEntries(names.map((name) => [name, new Array<number>()]));
    const events: number[] = [];
    // Two copies of the same code can settle at speeds a third apart, so each round has new ones, in another order.
    for (let round = 0; round < rounds; round++) {
      const runs: LiveRun[] = [];
      for (const name of inTurn(names, round)) {
        const copy = join(folder, `${round}-${runs.length}`);
        const { startRun } = await loadEngineCopy(copy, name === OFF || name === RETAINING);
        const options = { retainBytes: name === RETAINING ? RETAIN_BYTES : 0 };
        runs.push(new LiveRun(course.workload, strategy, THREADS, name, options, startRun));
      }
      const [raced] = await race(course, runs);
      events.push(raced.events[0]);
      for (const name of names) timesMs[name].push(median(raced.timesMs[name]));
    }
    const laps = { stage: strategy, events, timesMs };
    return {
      title: `A running job, ${strategy}, ${costName(0)}`,
      notes: [
        `${roundsNote(course)} It is the median of ${LAPS_PER_ROUND} such laps on new engines, and there are ${events.length}.`,
        "The baseline is the engine with its tracing cut out. The control is a second such engine, and shows the noise.",
      ],
      figures: [
        ...throughputs(laps),
        speedRatio(laps, OFF, BASELINE, atLeast(0.97)),
        speedRatio(laps, CONTROL, BASELINE),
        speedRatio(laps, RETAINING, BASELINE),
      ],
    };
  });
}

function whileOn(costUs: CostUs): Part {
  return async function* ({ rounds, scale }: BenchOptions): AsyncIterable<Section> {
    const { workload, warmUp } = steadyCourse(await ledgerWorkload(costUs, scale), 1, 1);
    const live = new LiveRun(workload, "serial", 1, "serial", { retainBytes: RETAIN_BYTES });
    for (const segment of warmUp) await live.time(segment);
    await live.end();
    const bytes = live.run.retained.serialize(Math.max(...live.run.retained.ids()));
    if (bytes === null) throw new Error("The run retained no batch");
    const batch = new InspectedBatch(workload.job, workload.params, bytes);
    for (const strategy of STRATEGIES) {
      const timesMs = { "tracing on": new Array<number>(), [OFF]: new Array<number>() };
      for (let round = 0; round < rounds; round++) {
        for (const isTraced of round % 2 === 0 ? [true, false] : [false, true]) {
          timesMs[isTraced ? "tracing on" : OFF].push(await batch.timeReplay({ strategy, threads: THREADS }, isTraced));
        }
      }
      const laps = { stage: strategy, events: new Array<number>(rounds).fill(batch.summary.transactions), timesMs };
      yield {
        title: `A replay, ${strategy}, ${costName(costUs)}`,
        notes: ["A round is one warm execution of a retained batch. This is how much a trace's times are stretched."],
        figures: [...throughputs(laps), speedRatio(laps, "tracing on", OFF)],
      };
    }
  };
}

export const PARTS: readonly Part[] = [...STRATEGIES.map(whileOff), whileOn(0), whileOn(10)];
