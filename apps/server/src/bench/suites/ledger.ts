import { GRAPH_STRATEGIES } from "@millrace/shared";
import { raceStrategies, roundsNote } from "../best-fixed.ts";
import { atLeast, speedRatio, throughputs, type Section } from "../figures.ts";
import { LedgerLoop } from "../ledger-loop.ts";
import { BATCHES_PER_ROUND, costName, ledgerWorkload } from "../ledger-workload.ts";
import { LiveRun } from "../live-run.ts";
import { race } from "../race.ts";
import type { BenchOptions, Part } from "../suite.ts";
import { steadyCourse } from "../workload.ts";

const STRATEGIES = ["serial", ...GRAPH_STRATEGIES] as const;

async function* againstPlainLoop({ rounds, scale }: BenchOptions): AsyncIterable<Section> {
  const course = steadyCourse(await ledgerWorkload(0, scale), BATCHES_PER_ROUND[0], rounds);
  const loop = new LedgerLoop([...course.warmUp, ...course.stages[0].segments]);
  const [laps] = await race(course, [loop, ...STRATEGIES.map((strategy) => new LiveRun(course.workload, strategy))]);
  const ratios = STRATEGIES.map((name) => speedRatio(laps, name, loop.name, atLeast(name === "serial" ? 1.5 : 0.4)));
  yield {
    title: costName(0),
    notes: [
      roundsNote(course),
      "The plain loop reads event objects, keeps Maps of objects and makes a result an event.",
    ],
    figures: [...throughputs(laps), ...ratios],
  };
}

async function* againstSerial({ rounds, scale }: BenchOptions): AsyncIterable<Section> {
  const course = steadyCourse(await ledgerWorkload(10, scale), BATCHES_PER_ROUND[10], rounds);
  const [laps] = await raceStrategies(course, STRATEGIES);
  const ratios = GRAPH_STRATEGIES.map((strategy) => speedRatio(laps, strategy, "serial", atLeast(1.8)));
  yield { title: costName(10), notes: [roundsNote(course)], figures: [...throughputs(laps), ...ratios] };
}

export const PARTS: readonly Part[] = [againstPlainLoop, againstSerial];
